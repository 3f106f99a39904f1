; A call of llvm.experimental.deoptimize returns from its own function.
; RUN: miniopt -O2 %s | %valid | FileCheck %s
; CHECK: [[VALUE:%.*]] = {{.*}}call i8 (...) @llvm.experimental.deoptimize.i8()
; CHECK-NEXT: ret i8 [[VALUE]]
; CHECK: call i8 @callee(
declare i8 @llvm.experimental.deoptimize.i8(...)
define i8 @callee(i1 %c) {
  br i1 %c, label %slow, label %fast
slow:
  %v = call i8 (...) @llvm.experimental.deoptimize.i8() [ "deopt"() ]
  ret i8 %v
fast:
  ret i8 1
}
define i32 @caller(i1 %c) {
  %r = call i8 @callee(i1 %c)
  %w = zext i8 %r to i32
  ret i32 %w
}
