; RUN: miniopt -deadargelim %s | FileCheck %s
; LLVM refuses a `callbr` of a function, but miniopt reads it, and leaves such a call as it is.

; CHECK: define internal void @callee(i32 %unused)
define internal void @callee(i32 %unused) {
  ret void
}

; CHECK: callbr void @callee(i32 1)
define void @caller() {
  callbr void @callee(i32 1) to label %next []
next:
  ret void
}
