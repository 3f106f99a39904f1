; RUN: miniopt -mul-to-shift %s | %valid | FileCheck %s

; CHECK: %a = shl i32 %x, 3
; CHECK: %b = mul i32 %a, 6
; CHECK: %c = mul i32 %b, 0
define i32 @f(i32 %x) {
  %a = mul i32 %x, 8
  %b = mul i32 %a, 6
  %c = mul i32 %b, 0
  ret i32 %c
}
