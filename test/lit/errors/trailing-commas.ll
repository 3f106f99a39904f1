; The next line's name is not taken for an operand, and that line is still read.
; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:
define i32 @f(i32 %x) {
  %a = add i32 %x,
; CHECK: [[@LINE-1]]:18: error: this instruction ends with a comma
  %b = add i32 %x, 1
  %c = call i32 @f(i32 %b,
; CHECK: [[@LINE-1]]:26: error: this instruction ends with a comma
  %d = add i32 %b, 1.5
; CHECK: [[@LINE-1]]:20: error: 1.5 is a floating-point constant
  %e = add i32 %b,
               %x
  ret i32 %e
}
