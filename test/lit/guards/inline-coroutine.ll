; RUN: miniopt -inline %s | %valid > %t
; RUN: %keeps %s < %t
; RUN: FileCheck %s < %t
; A slot that may outlive a suspension becomes part of the coroutine's frame, which has a fixed size and which
; the coroutine itself frees.
declare void @use(ptr)
declare void @may_fail(ptr swifterror)

define i32 @dynamic(i64 %n) {
  %slot = alloca i8, i64 %n
  call void @use(ptr %slot)
  ret i32 0
}
define void @fixed(ptr byval(i32) %copy) {
  %slot = alloca i32
  call void @use(ptr %slot)
  ret void
}
define i32 @with_error() {
  %error = alloca swifterror ptr
  call void @may_fail(ptr swifterror %error)
  ret i32 0
}

; CHECK-LABEL: @coroutine(
; CHECK: lifetime.start{{.*}} %copy.i)
; CHECK: lifetime.start{{.*}} %slot.i)
; CHECK-NEXT: @use(ptr %slot.i)
; CHECK-NEXT: lifetime.end{{.*}} %copy.i)
; CHECK-NEXT: lifetime.end{{.*}} %slot.i)
define void @coroutine(ptr %p, i64 %n) presplitcoroutine {
  call void @fixed(ptr byval(i32) %p)
  %kept = call i32 @dynamic(i64 %n)
  %kept.forced = call i32 @dynamic(i64 %n) alwaysinline
  %gone = call i32 @with_error()
  ret void
}

; CHECK-LABEL: @ordinary(
; CHECK-NOT: lifetime
; CHECK: ret void
define void @ordinary(ptr %p, i64 %n) {
  call void @fixed(ptr byval(i32) %p)
  %gone = call i32 @dynamic(i64 %n)
  ret void
}
