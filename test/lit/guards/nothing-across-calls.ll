; A pass that finds nothing to do says so, or `if-changed` and `fixpoint` would run what follows in vain.
; RUN: miniopt -disable-output -print-after=verify %s 2>&1 \
; RUN:   -passes='if-changed(argpromotion,verify),if-changed(deadargelim,verify),if-changed(constmerge,verify),if-changed(globalopt,verify),if-changed(ipsccp,verify),if-changed(globaldce,verify)' \
; RUN:   | FileCheck %s
; Only globaldce finds something.
; CHECK: IR Dump After verify
; CHECK-NOT: @unused
; CHECK: @caller(
; CHECK-NOT: IR Dump After verify on @caller
; CHECK-NOT: @unused
@unused = internal global i32 0
declare void @use(i32)

define internal void @passes_on(i32 %n) {
  call void @use(i32 %n)
  ret void
}
define i32 @one(i32 %n) {
  ret i32 1
}
define internal void @ignores(i32 %n, ...) {
  ret void
}
define void @caller(i32 %n) {
  call void @passes_on(i32 %n)
  call void (i32, ...) @ignores(i32 1)
  call i32 @one(i32 %n)
  ret void
}
