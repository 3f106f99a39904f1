; Undefined metadata does not hide the other errors of its line.
; RUN: %status 1 miniopt %s | FileCheck %s
; CHECK: error: the label '%6' is not defined
; CHECK: error: '!10' is not defined
define i32 @main() {
  br label %6, !llvm.loop !10
}
