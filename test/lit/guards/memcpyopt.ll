; RUN: miniopt -memcpyopt -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s
; Without a target, and where the C functions are the module's own or outside the subset, no new call is made.
; RUN: miniopt -memcpyopt %s | FileCheck %s --check-prefix=NO-TARGET
; RUN: sed 's/^;OWN//' %s | miniopt -memcpyopt -mtriple=x86_64-linux-gnu | FileCheck %s --check-prefix=OWNED
; RUN: miniopt -memcpyopt --subset=lab %s | FileCheck %s --check-prefix=LAB
;OWN define void @memset() { ret void }
;OWN define void @memcpy() { ret void }
@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@longer = constant [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8], align 4
@mutable = global [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@elsewhere = addrspace(1) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@absent = extern_weak constant [4 x i32], align 4
@zeros = constant [4 x i32] zeroinitializer
@mutableZeros = global [4 x i32] zeroinitializer
@weakZeros = weak constant [4 x i32] zeroinitializer
declare void @keep(ptr)
declare void @reads(ptr nocapture readonly)
declare void @readsInPlace(ptr inalloca([4 x i32]) nocapture) memory(argmem: read)
declare i32 @memcmp(ptr, ptr, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)

; CHECK-LABEL: @moveOfDistinct(
; CHECK-NEXT: @llvm.memcpy
; OWNED-LABEL: @moveOfDistinct(
; OWNED-NEXT: @llvm.memmove
define void @moveOfDistinct(ptr noalias %a, ptr %b, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: @moveMayOverlap(
; CHECK-NEXT: @llvm.memmove
define void @moveMayOverlap(ptr %a, ptr %b) {
  call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b, i64 8, i1 false)
  ret void
}

; There is nothing to gain, so the calls keep all that they say.
; CHECK-LABEL: @leftAsTheyAre(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr nonnull %a, ptr %b
; CHECK-NEXT: @llvm.memset.p0.i64(ptr nonnull %a, i8 %byte
define void @leftAsTheyAre(ptr noalias %a, ptr %b, i8 %byte) {
  call void @llvm.memcpy.p0.p0.i64(ptr nonnull %a, ptr %b, i64 8, i1 false)
  call void @llvm.memset.p0.i64(ptr nonnull %a, i8 %byte, i64 8, i1 false)
  ret void
}

; Only the first source is sure to be zero.
; CHECK-LABEL: @copyOfZeros(
; CHECK-NEXT: @llvm.memset
; CHECK-NEXT: ptr @mutableZeros
; CHECK-NEXT: ptr @weakZeros
; CHECK-NEXT: ptr @table
; OWNED-LABEL: @copyOfZeros(
; OWNED-NEXT: ptr @zeros
define void @copyOfZeros(ptr noalias %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @zeros, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @mutableZeros, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @weakZeros, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @table, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @copyOfFill(
; CHECK: @llvm.memset.p0.i64(ptr %b, i8 7, i64 8
define void @copyOfFill(ptr %a, ptr %b) {
  call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @fillIsShorter(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8
define void @fillIsShorter(ptr %a, ptr %b) {
  call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @copyOfStore(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8
define void @copyOfStore(ptr %a, ptr %b) {
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  ret void
}

; The second copy does not start where the first did.
; CHECK-LABEL: @copyOfAPart(
; CHECK: [[PART:%.*]] = getelementptr i8, ptr %a, i64 8
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr [[PART]], i64 8
define void @copyOfAPart(ptr noalias %a, ptr noalias %t, ptr noalias %b) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 16, i1 false)
  %half = getelementptr i8, ptr %t, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %half, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @firstMoveOverwritesItsSource(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 8
define void @firstMoveOverwritesItsSource(ptr %a, ptr %t, ptr noalias %b) {
  call void @llvm.memmove.p0.p0.i64(ptr %t, ptr %a, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @volatileCopy(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 8, i1 true)
define void @volatileCopy(ptr noalias %a, ptr noalias %t, ptr noalias %b) {
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 8, i1 true)
  ret void
}

; CHECK-LABEL: @constantIsReadInstead(
; CHECK-NEXT: getelementptr i32, ptr @table
; CHECK-NEXT: @reads(ptr @table)
; LAB-LABEL: @constantIsReadInstead(
; LAB-NEXT: alloca
define i32 @constantIsReadInstead(i64 %i) {
  %a = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(i64 16, ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 16, i1 false)
  %at = getelementptr i32, ptr %a, i64 %i
  call void @reads(ptr %a)
  %v = load i32, ptr %at
  ret i32 %v
}

; Each local would differ from its source, or the source may not be there.
; CHECK-LABEL: @notTheSameAsTheConstant(
; CHECK-NEXT: %mayChange = alloca
; CHECK-NEXT: %shifted = alloca
; CHECK-NEXT: %indexed = alloca
; CHECK-NEXT: %otherSpace = alloca
; CHECK-NEXT: %larger = alloca
; CHECK-NEXT: %mayBeNull = alloca
; CHECK-NEXT: %anyLength = alloca
define void @notTheSameAsTheConstant(i64 %i) {
  %mayChange = alloca [4 x i32], align 4
  %shifted = alloca [4 x i32], align 4
  %indexed = alloca [4 x i32], align 4
  %otherSpace = alloca [4 x i32], align 4
  %larger = alloca [8 x i32], align 4
  %mayBeNull = alloca [4 x i32], align 4
  %anyLength = alloca i32, i64 %i, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %mayChange, ptr @mutable, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %shifted, ptr getelementptr (i8, ptr @table, i64 4), i64 16, i1 false)
  %from = getelementptr i32, ptr @table, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %indexed, ptr %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr %otherSpace, ptr addrspace(1) @elsewhere, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %larger, ptr @table, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %mayBeNull, ptr @absent, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %anyLength, ptr @absent, i64 %i, i1 false)
  ret void
}

; CHECK-LABEL: @notOnlyRead(
; CHECK-NEXT: %written = alloca
; CHECK-NEXT: %kept = alloca
; CHECK-NEXT: %volatile = alloca
; CHECK-NEXT: %compared = alloca
; CHECK-NEXT: %arguments = alloca
define i1 @notOnlyRead(ptr %p) {
  %written = alloca [4 x i32], align 4
  %kept = alloca [4 x i32], align 4
  %volatile = alloca [4 x i32], align 4
  %compared = alloca [4 x i32], align 4
  %arguments = alloca inalloca [4 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %written, ptr @table, i64 16, i1 false)
  store i32 0, ptr %written
  call void @llvm.memcpy.p0.p0.i64(ptr %kept, ptr @table, i64 16, i1 false)
  call void @keep(ptr %kept)
  call void @llvm.memcpy.p0.p0.i64(ptr %volatile, ptr @table, i64 16, i1 false)
  %v = load volatile i32, ptr %volatile
  call void @llvm.memcpy.p0.p0.i64(ptr %compared, ptr @table, i64 16, i1 false)
  %same = icmp eq ptr %compared, %p
  call void @llvm.memcpy.p0.p0.i64(ptr %arguments, ptr @table, i64 16, i1 false)
  call void @readsInPlace(ptr inalloca([4 x i32]) %arguments)
  ret i1 %same
}

; The constant is less aligned than these readers may count on. The last local has none such.
; CHECK-LABEL: @alignment(
; CHECK-NEXT: %loaded = alloca
; CHECK-NEXT: %lent = alloca
; CHECK-NEXT: %promised = alloca
; CHECK-NEXT: %unstated = alloca
; CHECK-NOT: %bytes
; CHECK: ret void
define void @alignment(ptr %p) {
  %loaded = alloca [4 x i32], align 16
  %lent = alloca [4 x i32], align 16
  %promised = alloca [4 x i32], align 16
  %unstated = alloca <4 x i32>
  %bytes = alloca [4 x i32], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr %loaded, ptr @table, i64 16, i1 false)
  %a = load <4 x i32>, ptr %loaded, align 16
  call void @llvm.memcpy.p0.p0.i64(ptr %lent, ptr @table, i64 16, i1 false)
  call void @reads(ptr %lent)
  call void @llvm.memcpy.p0.p0.i64(ptr %promised, ptr @table, i64 16, i1 false)
  %b = call i32 @memcmp(ptr align 16 %promised, ptr %p, i64 16)
  call void @llvm.memcpy.p0.p0.i64(ptr %unstated, ptr @table, i64 16, i1 false)
  %c = load <4 x i32>, ptr %unstated
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr @table, i64 16, i1 false)
  %d = load i8, ptr %bytes
  %e = call i32 @memcmp(ptr %bytes, ptr %p, i64 16)
  ret void
}

; CHECK-LABEL: @zerosInARow(
; CHECK-NEXT: @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 16
; NO-TARGET-LABEL: @zerosInARow(
; NO-TARGET-NEXT: store
; OWNED-LABEL: @zerosInARow(
; OWNED-NEXT: store
define void @zerosInARow(ptr %p) {
  store i32 0, ptr %p
  %cast = bitcast ptr %p to ptr
  %p1 = getelementptr i32, ptr %cast, i64 1
  store i32 0, ptr %p1
  %p2 = getelementptr i32, ptr %p, i64 2
  store i32 0, ptr %p2
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 0, ptr %p3
  ret void
}

; Each run of three ends at what cannot join it.
; CHECK-LABEL: @brokenRuns(
; CHECK-NOT: @llvm.memset
; CHECK: ret void
define void @brokenRuns(ptr %p) {
  %p1 = getelementptr i64, ptr %p, i64 1
  %p2 = getelementptr i64, ptr %p, i64 2
  %p3 = getelementptr i64, ptr %p, i64 3
  %p4 = getelementptr i64, ptr %p, i64 4
  store i64 0, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  store volatile i64 0, ptr %p3
  store i64 0, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  store double -0.0, ptr %p3
  store i64 0, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  store i64 0, ptr %p4
  store i64 0, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  store <vscale x 1 x i64> zeroinitializer, ptr %p3
  store i64 0, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  %v = load i64, ptr %p3
  store i64 0, ptr %p3
  store i64 1, ptr %p
  store i64 0, ptr %p1
  store i64 0, ptr %p2
  store i64 0, ptr %p3
  ret void
}

; CHECK-LABEL: @tooFewBytes(
; CHECK-COUNT-4: store i8
define void @tooFewBytes(ptr %p) {
  store i8 0, ptr %p
  %p1 = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %p1
  %p2 = getelementptr i8, ptr %p, i64 2
  store i8 0, ptr %p2
  %p3 = getelementptr i8, ptr %p, i64 3
  store i8 0, ptr %p3
  ret void
}

; This function may be what `memset` itself calls.
; CHECK-LABEL: @freestanding(
; CHECK-COUNT-4: store i32
define void @freestanding(ptr %p) "no-builtins" {
  store i32 0, ptr %p
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %p1
  %p2 = getelementptr i32, ptr %p, i64 2
  store i32 0, ptr %p2
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 0, ptr %p3
  ret void
}

; CHECK-LABEL: @moveOfAKnownLength(
; CHECK-NEXT: @llvm.memcpy
define void @moveOfAKnownLength(ptr noalias %a, ptr %b) {
  call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b, i64 8, i1 false)
  ret void
}

; A load whose address is zero is no store of zero.
; CHECK-LABEL: @loadFromNull(
; CHECK-COUNT-3: store
; CHECK-NEXT: load
define i64 @loadFromNull() null_pointer_is_valid {
  store i64 0, ptr getelementptr (i64, ptr null, i64 -3)
  store i64 0, ptr getelementptr (i64, ptr null, i64 -2)
  store i64 0, ptr getelementptr (i64, ptr null, i64 -1)
  %v = load i64, ptr null
  ret i64 %v
}
