; A deoptimization keeps its ret.
; RUN: miniopt -mergereturn %s | %valid | FileCheck %s

; CHECK: %v = call i8 (...) @llvm.experimental.deoptimize.i8()
; CHECK-NEXT: ret i8 %v
declare i8 @llvm.experimental.deoptimize.i8(...)
define i8 @callee(i1 %c) {
  br i1 %c, label %slow, label %fast
slow:
  %v = call i8 (...) @llvm.experimental.deoptimize.i8() [ "deopt"() ]
  ret i8 %v
fast:
  ret i8 1
}
