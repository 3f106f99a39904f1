; RUN: miniopt -deadargelim %s | %valid | FileCheck %s
; A call without a result cannot say `returned`.
; CHECK: call void @init(ptr %q)
@g = global i32 0
define internal ptr @init(ptr %p) noinline {
  store i32 1, ptr %p
  ret ptr %p
}
define void @user(ptr %q) {
  %r = call ptr @init(ptr returned %q)
  ret void
}
