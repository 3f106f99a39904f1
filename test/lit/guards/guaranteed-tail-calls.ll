; With a constant in its `ret`, such a call would need a frame of its own.
; RUN: miniopt -ipsccp %s | %valid | FileCheck %s
; RUN: miniopt -deadargelim %s | %valid | FileCheck %s --check-prefix=UNUSED
define tailcc i32 @zero() {
  ret i32 0
}
define swifttailcc i32 @one() {
  ret i32 1
}
define fastcc i32 @two() {
  ret i32 2
}

; CHECK-LABEL: @guaranteed(
; CHECK: ret i32 %r
define tailcc i32 @guaranteed() {
  %r = tail call tailcc i32 @zero()
  ret i32 %r
}

; CHECK-LABEL: @swift(
; CHECK: ret i32 %r
define swifttailcc i32 @swift() {
  %r = tail call swifttailcc i32 @one()
  ret i32 %r
}

; CHECK-LABEL: @unmarked(
; CHECK: ret i32 0
define tailcc i32 @unmarked() {
  %r = call tailcc i32 @zero()
  ret i32 %r
}

; CHECK-LABEL: @only_a_hint(
; CHECK: ret i32 2
define fastcc i32 @only_a_hint() {
  %r = tail call fastcc i32 @two()
  ret i32 %r
}

; If it returned nothing, no one would take the callee's result off the x87 stack.
; UNUSED: define internal tailcc x86_fp80 @forwards(
declare tailcc x86_fp80 @wide()
define internal tailcc x86_fp80 @forwards() {
  %r = tail call tailcc x86_fp80 @wide()
  ret x86_fp80 %r
}
define void @ignores() {
  call tailcc x86_fp80 @forwards()
  ret void
}
