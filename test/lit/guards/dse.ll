; RUN: miniopt -dse %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@g = global i32 0
declare void @keep(ptr)
declare void @mayThrow() memory(none) willreturn
declare void @mayLoop() memory(none) nounwind
declare void @reads(ptr nocapture) memory(argmem: read) nounwind willreturn
declare void @writes(ptr nocapture) memory(argmem: write) nounwind willreturn
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare void @_ZdlPv(ptr)
declare ptr @other(i64)
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; CHECK-LABEL: @writeOnlyObjectsGo(
; CHECK-NEXT: ret void
define void @writeOnlyObjectsGo(i64 %i) {
  %a = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(i64 16, ptr %a)
  %cast = bitcast ptr %a to ptr
  %at = getelementptr i32, ptr %cast, i64 %i
  store i32 1, ptr %at
  call void @llvm.lifetime.end.p0(i64 16, ptr %a)
  %m = call ptr @malloc(i64 4)
  call void @llvm.memset.p0.i64(ptr %m, i8 0, i64 4, i1 false)
  call void @free(ptr %m)
  %c = call ptr @calloc(i64 1, i64 4)
  %n = call ptr @_Znwm(i64 4) builtin
  call void @_ZdlPv(ptr %n) builtin
  ret void
}

; These writes can be seen, though nothing reads them.
; CHECK-LABEL: @volatileAndAtomicWrites(
; CHECK: store volatile
; CHECK-NEXT: store atomic
; CHECK-NEXT: @llvm.memset
define void @volatileAndAtomicWrites() {
  %a = alloca i32
  %b = alloca i32
  %c = alloca i32
  store volatile i32 1, ptr %a
  store atomic i32 1, ptr %b release, align 4
  call void @llvm.memset.p0.i64(ptr %c, i8 0, i64 4, i1 true)
  ret void
}

; The object is what is written, or where the bytes come from.
; CHECK-LABEL: @usedBesidesWriting(
; CHECK: store ptr %a, ptr %p
; CHECK-NEXT: @llvm.memcpy
; CHECK-NEXT: @keep(ptr %c)
define void @usedBesidesWriting(ptr %p, ptr %q) {
  %a = alloca i32
  %b = alloca i32
  %c = alloca i32
  store ptr %a, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %b, i64 4, i1 false)
  call void @keep(ptr %c)
  ret void
}

; Only the calls of a `new` or `delete` expression may be left out.
; CHECK-LABEL: @notAnAllocation(
; CHECK-NEXT: @_Znwm
; CHECK-NEXT: @other
; CHECK-NEXT: call ptr %pointer
; CHECK-NEXT: @_Znwm
; CHECK-NEXT: @_ZdlPv
define void @notAnAllocation(ptr %pointer) {
  %explicit = call ptr @_Znwm(i64 4)
  %otherName = call ptr @other(i64 4) builtin
  %indirect = call ptr %pointer(i64 4) builtin
  %deletedExplicitly = call ptr @_Znwm(i64 4) builtin
  call void @_ZdlPv(ptr %deletedExplicitly)
  ret void
}

; An invoke ends its block, so a branch has to take its place. That is done for an allocation alone.
; CHECK-LABEL: @invoked(
; CHECK-NEXT: br label %next
; CHECK: invoke void @_ZdlPv
define void @invoked() personality ptr @personality {
  %a = invoke ptr @_Znwm(i64 4) builtin to label %next unwind label %pad
next:
  %b = call ptr @_Znwm(i64 4) builtin
  invoke void @_ZdlPv(ptr %b) builtin to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret void
}

; A bundle may read what it is given.
; CHECK-LABEL: @bundles(
; CHECK-NEXT: @malloc
; CHECK-NEXT: store i32 1
; CHECK-NEXT: @free
; CHECK-NEXT: alloca
; CHECK-NEXT: @llvm.memset
define void @bundles() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  call void @free(ptr %p) [ "deopt"(ptr %p) ]
  %a = alloca i32
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false) [ "deopt"() ]
  ret void
}

; CHECK-LABEL: @onlyTheEndingObject(
; CHECK: @keep
; CHECK-NEXT: store i32 3, ptr %other
; CHECK-NEXT: @llvm.lifetime.end
; CHECK-NEXT: @free
; CHECK-NEXT: @llvm.lifetime.start
; CHECK-NEXT: @keep
define void @onlyTheEndingObject(ptr %freed, ptr %other) {
  %a = alloca i32
  call void @keep(ptr %a)
  store i32 1, ptr %a
  store i32 2, ptr %freed
  store i32 3, ptr %other
  call void @llvm.lifetime.end.p0(i64 4, ptr %a)
  call void @free(ptr %freed)
  call void @llvm.lifetime.start.p0(i64 4, ptr %a)
  call void @keep(ptr %a)
  ret void
}

; CHECK-LABEL: @mayFreeNull(
; CHECK-NEXT: store i32 1
define void @mayFreeNull(ptr %p) null_pointer_is_valid {
  store i32 1, ptr %p
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @mayFreeNullBefore11(
; CHECK-NEXT: store i32 1
define void @mayFreeNullBefore11(ptr %p) "null-pointer-is-valid"="true" {
  store i32 1, ptr %p
  call void @free(ptr %p)
  ret void
}

; Older frontends mark parts of objects, and objects that are not on the stack.
; CHECK-LABEL: @markerOnAPart(
; CHECK: store i32 1
; CHECK-NEXT: store i32 2
; CHECK-NEXT: store i32 3
define i32 @markerOnAPart(ptr %p, i64 %i) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  %second = getelementptr i32, ptr %a, i64 1
  %some = getelementptr i32, ptr %b, i64 %i
  %after = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %a
  store i32 2, ptr %b
  store i32 3, ptr %after
  call void @llvm.lifetime.end.p0(i64 4, ptr %second)
  call void @llvm.lifetime.end.p0(i64 4, ptr %some)
  call void @llvm.lifetime.end.p0(i64 4, ptr %p)
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  ret i32 %x
}

; Memory that the function did not make outlives it.
; CHECK-LABEL: @notALocal(
; CHECK: store i32 1
define void @notALocal(ptr %pp) {
  %p = load ptr, ptr %pp
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @localReadOnOnePath(
; CHECK: store i32 1
define void @localReadOnOnePath(i1 %c) {
  %a = alloca i32
  store i32 1, ptr %a
  br i1 %c, label %done, label %read
done:
  ret void
read:
  call void @reads(ptr %a)
  unreachable
}

; CHECK-LABEL: @otherPlaceOnOnePath(
; CHECK-NEXT: store i32 1
define void @otherPlaceOnOnePath(i1 %c, ptr %p, ptr %q) {
  store i32 1, ptr %p
  br i1 %c, label %same, label %differs
same:
  store i32 2, ptr %p
  ret void
differs:
  store i32 3, ptr %q
  ret void
}

; CHECK-LABEL: @overwrittenOnBothPaths(
; CHECK-NEXT: br i1
define void @overwrittenOnBothPaths(i1 %c, ptr %p) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %b
a:
  store i32 2, ptr %p
  ret void
b:
  store i64 3, ptr %p
  ret void
}

; The store after the loop overwrites only the last round's element.
; CHECK-LABEL: @earlierRounds(
; CHECK: store i32 1
define void @earlierRounds(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 9
  br i1 %more, label %loop, label %done
done:
  store i32 2, ptr %at
  ret void
}

; The fill may be shorter than the store.
; CHECK-LABEL: @unknownLength(
; CHECK-NEXT: store i32 1
define void @unknownLength(ptr %p, i64 %n) {
  store i32 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: @mayWriteNothing(
; CHECK-NEXT: store i32 1
define void @mayWriteNothing(ptr %p) {
  store i32 1, ptr %p
  call void @writes(ptr %p)
  ret void
}

; CHECK-LABEL: @copyReadsFirst(
; CHECK-NEXT: store i32 1
define void @copyReadsFirst(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; Another thread may read the first value.
; CHECK-LABEL: @published(
; CHECK-NEXT: store i32 1
define void @published(ptr %flag) {
  store i32 1, ptr @g
  store atomic i8 1, ptr %flag release, align 1
  store i32 2, ptr @g
  ret void
}

; A handler can read all but the private local.
; CHECK-LABEL: @mayLeave(
; CHECK: @reads(ptr %private)
; CHECK-NEXT: store i32 1, ptr %escaped
; CHECK-NEXT: store i32 1, ptr %callers
; CHECK-NEXT: @mayThrow
define void @mayLeave(ptr noalias %callers) {
  %escaped = alloca i32
  %private = alloca i32
  call void @keep(ptr %escaped)
  call void @reads(ptr %private)
  store i32 1, ptr %private
  store i32 1, ptr %escaped
  store i32 1, ptr %callers
  call void @mayThrow()
  store i32 2, ptr %callers
  ret void
}

; CHECK-LABEL: @mayNeverGetThere(
; CHECK-NEXT: store i32 1
define void @mayNeverGetThere() {
  store i32 1, ptr @g
  call void @mayLoop()
  store i32 2, ptr @g
  ret void
}

; Memory takes the type of each store, so the load may read the first one.
; CHECK-LABEL: @laterStoreOfAnotherType(
; CHECK-NEXT: store float
define float @laterStoreOfAnotherType(ptr %p, ptr %q) {
  store float 1.0, ptr %p, !tbaa !5
  %v = load float, ptr %q, !tbaa !5
  store i32 2, ptr %p, !tbaa !4
  ret float %v
}

; `keep` may jump back to the load.
; CHECK-LABEL: @jumpsBack(
; CHECK: store i32 1
define i32 @jumpsBack(ptr %buffer) {
  %a = alloca i32
  %again = call i32 @setjmp(ptr %buffer)
  %v = load i32, ptr %a
  store i32 1, ptr %a
  call void @keep(ptr %buffer)
  ret i32 %v
}

; CHECK-LABEL: @unrelatedLoadBetween(
; CHECK-NEXT: load
define i32 @unrelatedLoadBetween(ptr noalias %p) {
  store i32 1, ptr @g
  %v = load i32, ptr %p
  store i32 2, ptr @g
  ret i32 %v
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
