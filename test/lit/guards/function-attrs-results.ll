; RUN: miniopt -function-attrs %s | %valid | FileCheck %s
@object = global [4 x i8] zeroinitializer
@kept = global ptr null
@missing = extern_weak global i8
declare noalias ptr @allocate()
declare nonnull ptr @find()
declare void @keep(ptr)
declare void @fill(ptr captures(none))

; CHECK: define nonnull ptr @neverNull(
define ptr @neverNull(ptr nonnull %p, i1 %c, i64 %i) {
  %loaded = load ptr, ptr %p, !nonnull !{}
  %found = call ptr @find()
  %inside = getelementptr inbounds i8, ptr %p, i64 %i
  %first = select i1 %c, ptr %loaded, ptr %found
  %second = select i1 %c, ptr %inside, ptr @object
  br i1 %c, label %other, label %end
other:
  br label %end
end:
  %r = phi ptr [ %first, %0 ], [ %second, %other ]
  ret ptr %r
}

; CHECK: define ptr @anyParameter(
define ptr @anyParameter(ptr %p) { ret ptr %p }
; CHECK: define ptr @anyLoad(
define ptr @anyLoad() { %p = load ptr, ptr @kept  ret ptr %p }
; CHECK: define ptr @weakObject(
define ptr @weakObject() { ret ptr @missing }
; CHECK: define ptr @wraps(
define ptr @wraps(ptr nonnull %p, i64 %i) { %q = getelementptr i8, ptr %p, i64 %i  ret ptr %q }
; CHECK: define ptr @nullIsValid(
define ptr @nullIsValid(ptr nonnull %p, i64 %i) null_pointer_is_valid {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
; CHECK: define ptr addrspace(1) @otherSpace(
define ptr addrspace(1) @otherSpace(ptr addrspace(1) nonnull %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %i
  ret ptr addrspace(1) %q
}

; CHECK: define noalias ptr @create(
define ptr @create() {
  %p = call ptr @allocate()
  %failed = icmp eq ptr %p, null
  br i1 %failed, label %failure, label %success
failure:
  ret ptr null
success:
  store i8 1, ptr %p
  call void @fill(ptr %p)
  ret ptr %p
}
; CHECK: define noalias ptr @createAgain(
define ptr @createAgain() { %p = call ptr @create()  ret ptr %p }
; CHECK: define ptr @stores(
define ptr @stores() { %p = call ptr @allocate()  store ptr %p, ptr @kept  ret ptr %p }
; CHECK: define ptr @lends(
define ptr @lends() { %p = call ptr @allocate()  call void @keep(ptr %p)  ret ptr %p }
; CHECK: define ptr @newOrOld(
define ptr @newOrOld(i1 %c) { %p = call ptr @allocate()  %r = select i1 %c, ptr %p, ptr @object  ret ptr %r }

; CHECK: define ptr @oldNullIsValid(
define ptr @oldNullIsValid(ptr nonnull %p, i64 %i) "null-pointer-is-valid"="true" {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
; CHECK: define ptr @indirect(
define ptr @indirect(ptr %f) { %p = call ptr %f()  ret ptr %p }
; CHECK: define ptr @fromNumber(
define ptr @fromNumber(i64 %n) { %p = inttoptr i64 %n to ptr  ret ptr %p }
; CHECK: define ptr @besideFunction(
define ptr @besideFunction(i64 %i) { %p = getelementptr i8, ptr @find, i64 %i  ret ptr %p }
; CHECK: define ptr @noSourceKnown(
define ptr @noSourceKnown() { unreachable }

; CHECK: define nonnull ptr @walks(
define ptr @walks(ptr nonnull %start, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i8, ptr %p, i64 1
  br i1 %c, label %loop, label %end
end:
  ret ptr %p
}
