; RUN: miniopt -sroa -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s --check-prefixes=CHECK,SSE
; RUN: miniopt -sroa -mtriple=i686-linux-gnu %s | %valid | FileCheck %s --check-prefix=X87
; RUN: miniopt -sroa %s | %valid | FileCheck %s --check-prefix=NO-TARGET
; RUN: miniopt -sroa --subset=lab -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s --check-prefix=LAB
%pair = type { i32, i32 }
%empties = type [16 x [16 x [16 x [16 x [16 x [16 x [16 x {}]]]]]]]
declare void @use(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)

; CHECK-LABEL: @noFixedLayout(
; CHECK-NEXT: %counted = alloca
; CHECK-NEXT: %arguments = alloca
; CHECK-NEXT: %scalable = alloca
; CHECK-NEXT: %otherSpace = alloca
define void @noFixedLayout(i32 %n) {
  %counted = alloca %pair, i32 %n
  %arguments = alloca inalloca %pair
  %scalable = alloca <vscale x 4 x i32>
  %otherSpace = alloca %pair, addrspace(1)
  store i32 1, ptr %counted
  store i32 1, ptr %arguments
  store i32 1, ptr %scalable
  store i32 1, ptr addrspace(1) %otherSpace
  ret void
}

; CHECK-LABEL: @addressGetsAway(
; CHECK-NEXT: %stored = alloca
; CHECK-NEXT: %spread = alloca
; CHECK-NEXT: %selected = alloca
; CHECK-NEXT: %bundled = alloca
define void @addressGetsAway(ptr %p, ptr %q, i1 %c) {
  %stored = alloca { ptr, ptr }
  %spread = alloca %pair
  %selected = alloca %pair
  %bundled = alloca %pair
  store ptr %stored, ptr %p
  %lanes = getelementptr i32, ptr %spread, <2 x i64> zeroinitializer
  %either = select i1 %c, ptr %selected, ptr %p
  store i32 1, ptr %either
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false) [ "deopt"(ptr %bundled) ]
  ret void
}

; CHECK-LABEL: @offsetIsNotKnown(
; CHECK-NEXT: %indexed = alloca
; CHECK-NEXT: %scaled = alloca
define void @offsetIsNotKnown(i64 %i) {
  %indexed = alloca [2 x i32]
  %scaled = alloca [64 x i32]
  %a = getelementptr i32, ptr %indexed, i64 %i
  store i32 1, ptr %a
  %b = getelementptr <vscale x 1 x i32>, ptr %scaled, i64 1
  store i32 1, ptr %b
  ret void
}

; CHECK-LABEL: @accessDoesNotFit(
; CHECK-NEXT: %before = alloca
; CHECK-NEXT: %across = alloca
; CHECK-NEXT: %scalable = alloca
; CHECK-NEXT: %atomic = alloca
define void @accessDoesNotFit() {
  %before = alloca %pair
  %across = alloca %pair
  %scalable = alloca [64 x i32]
  %atomic = alloca %pair
  %a = getelementptr i32, ptr %before, i64 -2
  store i32 1, ptr %a
  %b = getelementptr i32, ptr %across, i64 1
  store i64 1, ptr %b
  store <vscale x 1 x i32> zeroinitializer, ptr %scalable
  %v = load atomic i32, ptr %atomic acquire, align 4
  ret void
}

; CHECK-LABEL: @transferCannotBeSplit(
; CHECK-NEXT: %anyByte = alloca
; CHECK-NEXT: %anyLength = alloca
; CHECK-NEXT: %volatile = alloca
; CHECK-NEXT: %ontoItself = alloca
define void @transferCannotBeSplit(i8 %byte, i64 %n) {
  %anyByte = alloca %pair
  %anyLength = alloca %pair
  %volatile = alloca %pair
  %ontoItself = alloca [3 x i32]
  call void @llvm.memset.p0.i64(ptr %anyByte, i8 %byte, i64 8, i1 false)
  %a = load i32, ptr %anyByte
  call void @llvm.memset.p0.i64(ptr %anyLength, i8 0, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %volatile, i8 0, i64 8, i1 true)
  %second = getelementptr i32, ptr %ontoItself, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %second, ptr %ontoItself, i64 8, i1 false)
  ret void
}

; No constant says what these fills leave.
; CHECK-LABEL: @fillHasNoConstant(
; CHECK-NEXT: %pointer = alloca
; CHECK-NEXT: %wide = alloca
define void @fillHasNoConstant() {
  %pointer = alloca [8 x i8]
  %wide = alloca [32 x i8]
  call void @llvm.memset.p0.i64(ptr %pointer, i8 1, i64 8, i1 false)
  %a = load ptr, ptr %pointer
  call void @llvm.memset.p0.i64(ptr %wide, i8 1, i64 32, i1 false)
  %b = load i256, ptr %wide
  ret void
}

; CHECK-LABEL: @typesThatDoNotConvert(
; CHECK-NEXT: %asPadded = alloca
; CHECK-NEXT: %fromPadded = alloca
; CHECK-NEXT: %otherSpace = alloca
; CHECK-NEXT: %copiedBit = alloca
define void @typesThatDoNotConvert(ptr %p, ptr addrspace(1) %far) {
  %asPadded = alloca %pair
  %fromPadded = alloca %pair
  %otherSpace = alloca %pair
  %copiedBit = alloca [1 x i8]
  store i32 1, ptr %asPadded
  %a = load <17 x i1>, ptr %asPadded
  store <17 x i1> zeroinitializer, ptr %fromPadded
  %b = load i8, ptr %fromPadded
  store ptr addrspace(1) %far, ptr %otherSpace
  %c = load i64, ptr %otherSpace
  call void @llvm.memcpy.p0.p0.i64(ptr %copiedBit, ptr %p, i64 1, i1 false)
  %d = load <2 x i1>, ptr %copiedBit
  ret void
}

; The bytes that are only copied would become an array, which a plain store cannot fill.
; CHECK-LABEL: @clearedAndCopied(
; CHECK-NEXT: %a = alloca [8 x i32]
define void @clearedAndCopied(ptr %p) {
  %a = alloca [8 x i32]
  store [8 x i32] zeroinitializer, ptr %a
  store i32 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: @onlyCopied(
; CHECK-NEXT: %whole = alloca [8 x i32]
; CHECK-NEXT: %half = alloca [16 x i8]
; CHECK-NEXT: @llvm.memcpy
; CHECK-NEXT: @llvm.memcpy
; CHECK-NEXT: @llvm.memset.p0.i64(ptr align 4 %half, i8 1, i64 16
define void @onlyCopied(ptr %p, ptr %q) {
  %whole = alloca [8 x i32]
  %half = alloca [8 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %whole, ptr %p, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %whole, i64 32, i1 false)
  call void @llvm.memset.p0.i64(ptr %half, i8 1, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %half, i64 16, i1 false)
  ret void
}

; A small copy of filled bytes goes by the member's own type only if that is just these bytes.
; CHECK-LABEL: @typesOfCopies(
; CHECK: store ptr null, ptr %q
; CHECK: store i64 0, ptr %q
; CHECK: store i8 0, ptr %q
; CHECK: store i32 0, ptr %q
; CHECK: store i32 0, ptr %q
define void @typesOfCopies(ptr %p, ptr %q) {
  %pointer = alloca { ptr }
  %two = alloca %pair
  %bit = alloca { i1 }
  %inside = alloca <{ i16, float, i16 }>
  %padding = alloca { {}, [0 x i64], i8, [0 x float] }
  call void @llvm.memset.p0.i64(ptr %pointer, i8 0, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %pointer, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %two, i8 0, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %two, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr %bit, i8 0, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %bit, i64 1, i1 false)
  %a = getelementptr i8, ptr %inside, i64 4
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 4, i1 false)
  %b = getelementptr i8, ptr %padding, i64 4
  call void @llvm.memset.p0.i64(ptr %b, i8 0, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %b, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @copyOfAFloat(
; SSE-NEXT: load double, ptr %p
; X87-LABEL: @copyOfAFloat(
; X87-NEXT: load i64, ptr %p
; NO-TARGET-LABEL: @copyOfAFloat(
; NO-TARGET-NEXT: alloca
; LAB-LABEL: @copyOfAFloat(
; LAB-NEXT: alloca
define void @copyOfAFloat(ptr %p, ptr %q) {
  %u = alloca [1 x double]
  call void @llvm.memcpy.p0.p0.i64(ptr %u, ptr %p, i64 8, i1 false)
  %number = load double, ptr %u
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %u, i64 8, i1 false)
  ret void
}

; On x87 an integer that passed through these phis as a float could change.
; CHECK-LABEL: @unions(
; SSE-DAG: phi float
; SSE-DAG: phi i16
; SSE-DAG: phi <2 x float>
; X87-LABEL: @unions(
; X87-DAG: phi i32
; X87-DAG: phi i16
; X87-DAG: phi <2 x i32>
; X87: @use
define void @unions(i1 %c, float %f, i32 %i, half %h, i16 %s, <2 x float> %v, i64 %l) {
entry:
  %single = alloca float
  %short = alloca half
  %vector = alloca <2 x float>
  store i32 %i, ptr %single
  store i16 %s, ptr %short
  store i64 %l, ptr %vector
  br i1 %c, label %then, label %merge
then:
  store float %f, ptr %single
  store half %h, ptr %short
  store <2 x float> %v, ptr %vector
  br label %merge
merge:
  %x = load i32, ptr %single
  %y = load i16, ptr %short
  %z = load i64, ptr %vector
  call void (...) @use(i32 %x, i16 %y, i64 %z)
  ret void
}

; Bits that only come from floats, or only become floats, stay floats. So does a float beside a union.
; X87-LABEL: @onlyFloatsOnOneSide(
; X87-COUNT-3: phi float
define void @onlyFloatsOnOneSide(i1 %c, float %f, float %g, i32 %i) {
entry:
  %a = alloca [4 x float]
  %readAsInteger = getelementptr float, ptr %a, i32 0
  %storedAsInteger = getelementptr float, ptr %a, i32 1
  %beside = getelementptr float, ptr %a, i32 2
  %last = getelementptr float, ptr %a, i32 3
  store float %g, ptr %readAsInteger
  store i32 %i, ptr %storedAsInteger
  store float %g, ptr %beside
  store i32 %i, ptr %last
  br i1 %c, label %then, label %merge
then:
  store float %f, ptr %readAsInteger
  store float %f, ptr %storedAsInteger
  store float %f, ptr %beside
  br label %merge
merge:
  %x = load i32, ptr %readAsInteger
  %y = load float, ptr %storedAsInteger
  %z = load float, ptr %beside
  %w = load i32, ptr %last
  call void (...) @use(i32 %x, float %y, float %z, i32 %w)
  ret void
}

; As one double, a poison lane would spoil the other.
; CHECK-LABEL: @lanesStayApart(
; CHECK: @use(double {{.*}}, <2 x float> %v)
define void @lanesStayApart(<2 x float> %v, double %d) {
  %a = alloca double
  store double %d, ptr %a
  store <2 x float> %v, ptr %a
  %x = load double, ptr %a
  %y = load <2 x float>, ptr %a
  call void (...) @use(double %x, <2 x float> %y)
  ret void
}

; CHECK-LABEL: @loadAcrossPieces(
; CHECK-DAG: zext i32 %x to i64
; CHECK-DAG: [[HIGH:%.*]] = zext i32 %y to i64
; CHECK-DAG: shl i64 [[HIGH]], 32
; CHECK: or i64
; NO-TARGET-LABEL: @loadAcrossPieces(
; NO-TARGET-NEXT: alloca
; LAB-LABEL: @loadAcrossPieces(
; LAB-NEXT: alloca
define i64 @loadAcrossPieces(i32 %x, i32 %y) {
  %a = alloca %pair
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  %cast = bitcast ptr %a to ptr
  %second = getelementptr i32, ptr %cast, i64 1
  store i32 %x, ptr %a
  store i32 %y, ptr %second
  %v = load i64, ptr %a
  ret i64 %v
}

; CHECK-LABEL: @wholeStruct(
; CHECK-NEXT: [[FIRST:%.*]] = extractvalue %pair %x, 0
; CHECK: ret i32 [[FIRST]]
; LAB-LABEL: @wholeStruct(
; LAB-NEXT: alloca
define i32 @wholeStruct(%pair %x) {
  %a = alloca %pair
  store %pair %x, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @constantStruct(
; CHECK-NEXT: ret i32 3
define i32 @constantStruct() {
  %a = alloca %pair
  store %pair { i32 3, i32 4 }, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @manyMembers(
; CHECK-NEXT: alloca [17 x i32]
define i32 @manyMembers([17 x i32] %x) {
  %a = alloca [17 x i32]
  store [17 x i32] %x, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}

; It has no bytes, and millions of members.
; CHECK-LABEL: @manyEmptyMembers(
; CHECK-NEXT: ret {{.*}} %x
define %empties @manyEmptyMembers(%empties %x) {
  %a = alloca %empties
  store %empties %x, ptr %a
  %v = load %empties, ptr %a
  ret %empties %v
}

; CHECK-LABEL: @manyPieces(
; CHECK-NEXT: alloca [192 x i8]
define void @manyPieces([6 x [16 x i8]] %x) {
  %a = alloca [192 x i8]
  store [6 x [16 x i8]] %x, ptr %a
  %b = getelementptr i8, ptr %a, i64 96
  store [6 x [16 x i8]] %x, ptr %b
  ret void
}

; A copy of no bytes touches no piece, even in the middle of one.
; CHECK-LABEL: @emptyCopy(
; CHECK-NOT: load
; CHECK: ret i32
define i32 @emptyCopy(i32 %x) {
  %a = alloca %pair
  store i32 %x, ptr %a
  %inside = getelementptr i8, ptr %a, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %inside, ptr null, i64 0, i1 false)
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @copyOfPadding(
; CHECK-NEXT: load i8, ptr %p
define void @copyOfPadding(ptr %p, ptr %q) {
  %a = alloca { i64, i8, {} }
  %at = getelementptr i8, ptr %a, i32 9
  call void @llvm.memcpy.p0.p0.i64(ptr %at, ptr %p, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %at, i64 1, i1 false)
  ret void
}

; The slot stays, so there is no point in splitting the stores.
; CHECK-LABEL: @wholeStoresToASlotThatStays(
; CHECK-COUNT-2: store %pair
define void @wholeStoresToASlotThatStays(%pair %x) {
  %a = alloca %pair
  store %pair %x, ptr %a
  call void (...) @use(ptr %a)
  store %pair %x, ptr %a
  ret void
}

; Neither float is the whole of the piece.
; CHECK-LABEL: @halvesOfAPiece(
; CHECK-NEXT: trunc i64 %x to i32
; CHECK: lshr i64 %x, 32
define void @halvesOfAPiece(i64 %x) {
  %a = alloca %pair
  store i64 %x, ptr %a
  %low = load float, ptr %a
  %second = getelementptr i32, ptr %a, i32 1
  %high = load float, ptr %second
  call void (...) @use(float %low, float %high)
  ret void
}

; CHECK-LABEL: @halfIsNeverRead(
; CHECK-NEXT: alloca [4 x i8]
; CHECK-NEXT: [[SECOND:%.*]] = getelementptr inbounds i8, ptr %p, i64 4
; CHECK-NEXT: @llvm.memcpy{{.*}} [[SECOND]], i64 4,
define void @halfIsNeverRead(ptr %p, ptr %q) {
  %a = alloca %pair
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 8, i1 false)
  %second = getelementptr i32, ptr %a, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %second, i64 4, i1 false)
  ret void
}

; The load has the type of both pieces, but needs the byte order.
; NO-TARGET-LABEL: @sameTypeAcrossPieces(
; NO-TARGET-NEXT: alloca
define i32 @sameTypeAcrossPieces(i32 %x) {
  %a = alloca %pair
  %second = getelementptr i32, ptr %a, i32 1
  %between = getelementptr i8, ptr %a, i32 2
  store i32 %x, ptr %a
  store i32 %x, ptr %second
  %v = load i32, ptr %between
  ret i32 %v
}

; The loads would share an i96, whose layout a triple alone does not settle.
; CHECK-LABEL: @pieceOfUnknownLayout(
; CHECK-NEXT: alloca
define void @pieceOfUnknownLayout() {
  %a = alloca [3 x i32]
  %second = getelementptr i32, ptr %a, i32 1
  %x = load i64, ptr %a
  %y = load i64, ptr %second
  ret void
}

; CHECK-LABEL: @pointersAndNumbers(
; CHECK-NEXT: ptrtoint ptr %p to i64
; CHECK-NEXT: inttoptr i64 %n to ptr
define void @pointersAndNumbers(ptr %p, i64 %n) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %x = load i64, ptr %a
  store i64 %n, ptr %a
  %y = load ptr, ptr %a
  call void (...) @use(i64 %x, ptr %y)
  ret void
}

; CHECK-LABEL: @copyOfABFloat(
; CHECK-NEXT: load i16, ptr %p
define void @copyOfABFloat(ptr %p, ptr %q) {
  %u = alloca [1 x bfloat]
  call void @llvm.memcpy.p0.p0.i64(ptr %u, ptr %p, i64 2, i1 false)
  %number = load bfloat, ptr %u
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %u, i64 2, i1 false)
  ret void
}

; The length's low 64 bits would fit.
; CHECK-LABEL: @hugeLength(
; CHECK-NEXT: alloca
declare void @llvm.memset.p0.i128(ptr, i8, i128, i1)
define void @hugeLength() {
  %a = alloca %pair
  call void @llvm.memset.p0.i128(ptr %a, i8 0, i128 18446744073709551624, i1 false)
  ret void
}
