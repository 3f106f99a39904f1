; RUN: miniopt -gvn -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s
; RUN: miniopt -gvn %s | FileCheck %s --check-prefix=NO-TARGET
@g = global i32 0
@table = constant [2 x i32] [i32 1, i32 2]
declare void @unknown()
declare void @keep(ptr)
declare void @use(...) memory(none) nounwind willreturn
declare void @mayThrow() memory(none) willreturn
declare i32 @reads(ptr) memory(read) nounwind willreturn
declare i32 @counts()
declare i64 @next() memory(inaccessiblemem: readwrite)
declare i32 @personality(...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.experimental.noalias.scope.decl(metadata) memory(inaccessiblemem: readwrite) nosync nounwind willreturn

; CHECK-LABEL: @redundantStores(
; CHECK-NEXT: load
; CHECK-NEXT: store i32 1, ptr %q
; CHECK-NEXT: ret void
define void @redundantStores(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  store i32 1, ptr %q
  store i32 1, ptr %q
  ret void
}

; Memory holds another value, or may do so, or the store can be seen.
; CHECK-LABEL: @neededStores(
; CHECK-NEXT: store i32 1, ptr %p
; CHECK-NEXT: store i32 2, ptr %p
; CHECK-NEXT: store volatile i32 2, ptr %p
; CHECK-NEXT: store i32 3, ptr %q
; CHECK-NEXT: store i32 3, ptr %p
; CHECK-NEXT: @llvm.memset
; CHECK-NEXT: store i32 3, ptr %p
define void @neededStores(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  store volatile i32 2, ptr %p
  store i32 3, ptr %q
  store i32 3, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
  store i32 3, ptr %p
  ret void
}

; Types do not keep two stores apart.
; CHECK-LABEL: @storeOfAnotherTypeBetween(
; CHECK-COUNT-3: store
define void @storeOfAnotherTypeBetween(ptr %p, ptr %q) {
  store float 1.0, ptr %p, !tbaa !5
  store i32 0, ptr %q, !tbaa !4
  store float 1.0, ptr %p, !tbaa !5
  ret void
}

; CHECK-LABEL: @storeChangesTheType(
; CHECK-COUNT-2: store
define void @storeChangesTheType(ptr %p) {
  store i32 0, ptr %p, !tbaa !4
  store i32 0, ptr %p, !tbaa !5
  ret void
}

; CHECK-LABEL: @readingCalls(
; CHECK: %a = call
; CHECK-NEXT: store
; CHECK-NEXT: %afterStore = call
; CHECK: %afterMerge = call
; CHECK-NEXT: %first = call
; CHECK-NEXT: %second = call
define void @readingCalls(ptr %p, i1 %c) {
entry:
  %a = call i32 @reads(ptr %p)
  %same = call i32 @reads(ptr %p)
  store i32 1, ptr %p
  %afterStore = call i32 @reads(ptr %p)
  br i1 %c, label %then, label %merge
then:
  store i32 2, ptr %p
  br label %merge
merge:
  %afterMerge = call i32 @reads(ptr %p)
  %first = call i32 @counts()
  %second = call i32 @counts()
  ret void
}

; CHECK-LABEL: @visibleLoads(
; CHECK: load volatile
; CHECK-NEXT: load atomic
define void @visibleLoads(ptr %p) {
  store i32 1, ptr %p
  %a = load volatile i32, ptr %p
  %b = load atomic i32, ptr %p acquire, align 4
  ret void
}

; The first load now stands for both.
; CHECK-LABEL: @commonPromises(
; CHECK-NEXT: %a = load ptr, ptr %p{{$}}
; CHECK-NEXT: ret ptr %a
define ptr @commonPromises(ptr %p) {
  %a = load ptr, ptr %p, !nonnull !{}
  %b = load ptr, ptr %p
  ret ptr %b
}

; CHECK-LABEL: @transfers(
; CHECK: @use(i32 16843009)
; CHECK: %anyByte = load
; CHECK: %noSuchPointer = load
; CHECK: @use(i32 2)
; CHECK: %anySource = load
define void @transfers(ptr %p, ptr %q, i8 %byte) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %filled = load i32, ptr %p
  call void (...) @use(i32 %filled)
  call void @llvm.memset.p0.i64(ptr %p, i8 %byte, i64 8, i1 false)
  %anyByte = load i32, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %noSuchPointer = load ptr, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @table, i64 8, i1 false)
  %second = getelementptr i32, ptr %p, i64 1
  %copied = load i32, ptr %second
  call void (...) @use(i32 %copied)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  %anySource = load i32, ptr %p
  ret void
}

; Which half comes first depends on the byte order.
; CHECK-LABEL: @narrower(
; CHECK-NEXT: trunc i32 %x to i16
; NO-TARGET-LABEL: @narrower(
; NO-TARGET: load i16
define i16 @narrower(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %v = load i16, ptr %p
  ret i16 %v
}

; CHECK-LABEL: @typesThatDoNotConvert(
; CHECK: %ofPadding = load
; CHECK: %withPadding = load
; CHECK: %ofPointer = load
; CHECK: %asPointer = load
; CHECK: %ofAddress = load
; CHECK: %ofStruct = load
; CHECK: %ofBits = load
; CHECK: %ofTwoDoubles = load
; CHECK: %ofScalable = load
; CHECK: %ofHuge = load
; CHECK: %ofPointers = load
define void @typesThatDoNotConvert(ptr %p, i17 %odd, i64 %n, { i32 } %struct, <16 x i1> %bits, ppc_fp128 %pair,
                                   <vscale x 4 x i32> %scalable, i1024 %huge, <2 x ptr> %pointers) {
  store i17 %odd, ptr %p
  %ofPadding = load i8, ptr %p
  store i64 %n, ptr %p
  %withPadding = load i17, ptr %p
  store ptr %p, ptr %p
  %ofPointer = load i64, ptr %p
  store i64 %n, ptr %p
  %asPointer = load ptr, ptr %p
  store ptr @g, ptr %p
  %ofAddress = load i32, ptr %p
  store { i32 } %struct, ptr %p
  %ofStruct = load i32, ptr %p
  store <16 x i1> %bits, ptr %p
  %ofBits = load i8, ptr %p
  store ppc_fp128 %pair, ptr %p
  %ofTwoDoubles = load i64, ptr %p
  store <vscale x 4 x i32> %scalable, ptr %p
  %ofScalable = load i32, ptr %p
  store i1024 %huge, ptr %p
  %ofHuge = load i32, ptr %p
  store <2 x ptr> %pointers, ptr %p
  %ofPointers = load i64, ptr %p
  ret void
}

; The other lanes may be poison, so they never join the wanted ones in one integer.
; CHECK-LABEL: @lanes(
; CHECK-NEXT: [[INTEGERS:%.*]] = bitcast <4 x float> %v to <4 x i32>
; CHECK-NEXT: [[ONE:%.*]] = extractelement <4 x i32> [[INTEGERS]], i64 1
; CHECK-NEXT: [[TWO:%.*]] = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 1, i32 2>
; CHECK-NEXT: [[AGAIN:%.*]] = bitcast <4 x float> %v to <4 x i32>
; CHECK-NEXT: shufflevector <4 x i32> [[AGAIN]], <4 x i32> poison, <2 x i32> <i32 0, i32 1>
; CHECK: lshr i64 {{.*}}, 16
; CHECK: @use(i32 [[ONE]], <2 x float> [[TWO]],
define void @lanes(ptr %p, <4 x float> %v) {
  store <4 x float> %v, ptr %p
  %second = getelementptr i8, ptr %p, i64 4
  %one = load i32, ptr %second
  %two = load <2 x float>, ptr %second
  %between = getelementptr i8, ptr %p, i64 2
  %across = load float, ptr %between
  call void (...) @use(i32 %one, <2 x float> %two, float %across)
  ret void
}

; CHECK-LABEL: @unreachablePathDoesNotCount(
; CHECK: ret i32 1
define i32 @unreachablePathDoesNotCount(ptr %p) {
entry:
  store i32 1, ptr %p
  br label %merge
dead:
  call void @unknown()
  br label %merge
merge:
  %v = load i32, ptr %p
  ret i32 %v
}

; Both ways lead back to one block, each with its own address.
; CHECK-LABEL: @twoAddressesInOneBlock(
; CHECK: %v.pre = load i32, ptr
define i32 @twoAddressesInOneBlock(i1 %c, ptr %p, ptr %q) {
entry:
  store i32 1, ptr %q
  store i32 1, ptr %p
  %other = load i32, ptr %q
  br i1 %c, label %a, label %b
a:
  br label %merge
b:
  br label %merge
merge:
  %at = phi ptr [ %p, %a ], [ %q, %b ]
  %v = load i32, ptr %at
  ret i32 %v
}

; The address is a new one in each round.
; CHECK-LABEL: @addressIsComputedHere(
; CHECK: %v = load i32, ptr %p
define i32 @addressIsComputedHere() {
entry:
  br label %loop
loop:
  %number = call i64 @next()
  %p = inttoptr i64 %number to ptr
  %v = load i32, ptr %p
  store i32 1, ptr %p
  br label %loop
}

; CHECK-LABEL: @knownOnOneWayIn(
; CHECK: merge:
; CHECK: %v = load
define i32 @knownOnOneWayIn(i32 %n, ptr %p) {
entry:
  switch i32 %n, label %a [ i32 0, label %b i32 1, label %c ]
a:
  store i32 1, ptr %p
  br label %merge
b:
  br label %merge
c:
  br label %merge
merge:
  %v = load i32, ptr %p
  ret i32 %v
}

; Moving the load would gain nothing.
; CHECK-LABEL: @knownNowhere(
; CHECK: next:
; CHECK-NEXT: %v = load
define i32 @knownNowhere(ptr %p) {
entry:
  br label %next
next:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @lackingOnTheBackEdge(
; CHECK: loop:
; CHECK-NEXT: %v = load
define void @lackingOnTheBackEdge(ptr %p) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  call void @unknown()
  br label %loop
}

; The load may never have been reached.
; CHECK-LABEL: @mayLeaveFirst(
; CHECK: @mayThrow
; CHECK-NEXT: %v = load
define i32 @mayLeaveFirst(i1 %c, ptr %p) {
entry:
  br i1 %c, label %known, label %lacking
known:
  store i32 1, ptr %p
  br label %merge
lacking:
  br label %merge
merge:
  call void @mayThrow()
  %v = load i32, ptr %p
  ret i32 %v
}

; On the other branch nothing was promised.
; CHECK-LABEL: @speculated(
; CHECK-NEXT: entry:
; CHECK-NEXT: %v.pre = load i32, ptr @g{{$}}
define i32 @speculated(i1 %c) {
entry:
  br i1 %c, label %known, label %merge
known:
  store i32 1, ptr @g
  br label %merge
merge:
  %v = load i32, ptr @g, !noundef !{}
  ret i32 %v
}

; Nothing may stand between the invoke's writes and its edge.
; CHECK-LABEL: @lackingAfterInvoke(
; CHECK: merge:
; CHECK-NEXT: %v = load
define i32 @lackingAfterInvoke(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %known, label %lacking
known:
  store i32 1, ptr @g
  br label %merge
lacking:
  invoke void @unknown() to label %merge unwind label %pad
merge:
  %v = load i32, ptr @g
  ret i32 %v
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i32 0
}

; CHECK-LABEL: @addressIsComputedAgain(
; CHECK: lacking:
; CHECK-NEXT: %at.pre = getelementptr i32, ptr %q, i64 1
; CHECK-NEXT: %v.pre = load i32, ptr %at.pre
define i32 @addressIsComputedAgain(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %known, label %lacking
known:
  %second = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %second
  br label %merge
lacking:
  br label %merge
merge:
  %base = phi ptr [ %p, %known ], [ %q, %lacking ]
  %at = getelementptr i32, ptr %base, i64 1
  %v = load i32, ptr %at
  ret i32 %v
}

; The index adds nothing to the address, but its call must not be made twice.
; CHECK-LABEL: @addressNeedsACall(
; CHECK-NOT: .pre
; CHECK: %v = load
define i32 @addressNeedsACall(i1 %c, ptr noalias %p) {
entry:
  br i1 %c, label %known, label %lacking
known:
  store i32 1, ptr %p
  br label %merge
lacking:
  br label %merge
merge:
  %i = call i32 @counts() nounwind willreturn
  %at = getelementptr {}, ptr %p, i32 %i
  %v = load i32, ptr %at
  ret i32 %v
}

; CHECK-LABEL: @addressTakesManySteps(
; CHECK-NOT: .pre
; CHECK: %v = load
define i32 @addressTakesManySteps(i1 %c, ptr %p) {
entry:
  br i1 %c, label %known, label %lacking
known:
  store i32 1, ptr %p
  br label %merge
lacking:
  br label %merge
merge:
  %a = getelementptr i8, ptr %p, i64 1
  %b = getelementptr i8, ptr %a, i64 2
  %d = getelementptr i8, ptr %b, i64 4
  %at = getelementptr i8, ptr %d, i64 -7
  %v = load i32, ptr %at
  ret i32 %v
}

; A scope speaks only of what follows its declaration.
; CHECK-LABEL: @scopeStaysBehind(
; CHECK: %v.pre = load i32, ptr %p{{$}}
define i32 @scopeStaysBehind(i1 %c, ptr %p) {
entry:
  br i1 %c, label %known, label %lacking
known:
  store i32 1, ptr %p
  br label %merge
lacking:
  br label %merge
merge:
  call void @llvm.experimental.noalias.scope.decl(metadata !6)
  %v = load i32, ptr %p, !alias.scope !6
  ret i32 %v
}

; CHECK-LABEL: @findsItselfRoundTheLoop(
; CHECK-NOT: phi
; CHECK: @use(i32 %x)
define void @findsItselfRoundTheLoop(ptr %p, i32 %x) {
entry:
  store i32 %x, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  br label %loop
}

; The address moves on, and the search must not go round again.
; CHECK-LABEL: @otherAddressEachRound(
; CHECK: %v = load i32, ptr %at
define void @otherAddressEachRound(ptr %p) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %loop ]
  %v = load i32, ptr %at
  %next = getelementptr i32, ptr %at, i64 1
  br label %loop
}

; Each phi chooses its own way, though they have the same operands.
; CHECK-LABEL: @crossedPhis(
; CHECK: @use(i32 %a, i32 %b, i32 %a)
define void @crossedPhis(i1 %c) {
entry:
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %a = phi i32 [ 1, %entry ], [ 2, %then ]
  %b = phi i32 [ 1, %then ], [ 2, %entry ]
  %same = phi i32 [ 1, %entry ], [ 2, %then ]
  call void (...) @use(i32 %a, i32 %b, i32 %same)
  ret void
}

; Neither way in gives a value that the load could use.
; CHECK-LABEL: @unusableOnEachPath(
; CHECK: merge:
; CHECK-NEXT: %afterFill = load
; CHECK-NEXT: %afterConstant = load
define void @unusableOnEachPath(i1 %c, ptr noalias %p, ptr noalias %q, i8 %byte) {
entry:
  call void @llvm.memset.p0.i64(ptr %p, i8 %byte, i64 8, i1 false)
  store ptr @g, ptr %q
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %afterFill = load i32, ptr %p
  %afterConstant = load i32, ptr %q
  ret void
}

; CHECK-LABEL: @storedLaterInTheLoop(
; CHECK: %v = phi i32 [ %next, %loop ], [ 1, %entry ]
define void @storedLaterInTheLoop(ptr %p) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  %next = add i32 %v, 1
  store i32 %next, ptr %p
  br label %loop
}

; The path that does not need the load would pay for its address too.
; CHECK-LABEL: @speculatedAddress(
; CHECK-NOT: .pre
; CHECK: %v = load
define i32 @speculatedAddress(i1 %c) {
entry:
  %a = alloca [2 x i32]
  call void @keep(ptr %a)
  br i1 %c, label %known, label %merge
known:
  %second = getelementptr i8, ptr %a, i64 4
  store i32 1, ptr %second
  br label %merge
merge:
  %at = getelementptr i32, ptr %a, i64 1
  %v = load i32, ptr %at
  ret i32 %v
}

; CHECK-LABEL: @holdsItsOwnAddress(
; CHECK: ret ptr @self
@self = global ptr null
define ptr @holdsItsOwnAddress() {
  store ptr @self, ptr @self
  %v = load ptr, ptr @self
  ret ptr %v
}

declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

; A tile cannot be a constant, not even undef.
; CHECK-LABEL: @uninitializedTile(
; CHECK: load x86_amx
define void @uninitializedTile(ptr %p) {
  %slot = alloca <256 x i32>
  %tile = load x86_amx, ptr %slot
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %tile)
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!7}
!7 = distinct !{!7, !8}
!8 = distinct !{!8}

declare ptr @calloc(i64, i64)

; CHECK-LABEL: @storeIntoZeroedMemory(
; CHECK: store i32 1
define ptr @storeIntoZeroedMemory() {
  %cell = call ptr @calloc(i64 1, i64 4)
  store i32 1, ptr %cell
  ret ptr %cell
}
