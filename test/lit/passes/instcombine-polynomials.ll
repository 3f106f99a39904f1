; RUN: miniopt -instcombine %s | %valid | FileCheck %s

; CHECK-LABEL: @cubic(
; CHECK-NEXT: [[A:%.*]] = fmul reassoc nnan nsz float %x, -2.500000e-01
; CHECK-NEXT: [[B:%.*]] = fadd reassoc nnan nsz float [[A]], 5.000000e-01
; CHECK-NEXT: [[C:%.*]] = fmul reassoc nnan nsz float [[B]], %x
; CHECK-NEXT: [[D:%.*]] = fadd reassoc nnan nsz float [[C]], 1.000000e+00
; CHECK-NEXT: [[E:%.*]] = fmul reassoc nnan nsz float [[D]], %x
; CHECK-NEXT: %all = fsub reassoc nnan nsz float [[E]], %y
; CHECK-NEXT: ret float %all
define float @cubic(float %x, float %y, ptr %p) {
  %square = fmul reassoc nsz nnan float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  %all = fsub fast float %sum, %y
  ret float %all
}

; CHECK-LABEL: @product_without_nsz(
; CHECK: %cube = fmul
define float @product_without_nsz(float %x, float %y, ptr %p) {
  %square = fmul reassoc float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  ret float %sum
}

; CHECK-LABEL: @inner_sum_without_reassoc(
; CHECK: %cube = fmul
define float @inner_sum_without_reassoc(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd nsz float %x, %second
  %sum = fsub fast float %low, %third
  ret float %sum
}

; CHECK-LABEL: @last_sum_without_reassoc(
; CHECK: %cube = fmul
define float @last_sum_without_reassoc(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub nsz float %low, %third
  ret float %sum
}

; CHECK-LABEL: @power_is_needed(
; CHECK: %cube = fmul
define float @power_is_needed(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  store float %square, ptr %p
  ret float %sum
}

; CHECK-LABEL: @inner_sum_is_needed(
; CHECK: %cube = fmul
define float @inner_sum_is_needed(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  store float %low, ptr %p
  ret float %sum
}

; CHECK-LABEL: @tiny_coefficient(
; CHECK: %cube = fmul
define float @tiny_coefficient(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0x36A0000000000000
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  ret float %sum
}

; The work would move into the loop.
; CHECK-LABEL: @powers_from_outside(
; CHECK: %cube = fmul
define float @powers_from_outside(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %x
  br label %loop
loop:
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret float %sum
}

; CHECK-LABEL: @two_variables(
; CHECK: %cube = fmul fast float %square, %y
define float @two_variables(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %cube = fmul fast float %square, %y
  %second = fmul fast float %square, 0.5
  %third = fmul fast float %cube, 0.25
  %low = fadd fast float %x, %second
  %sum = fsub fast float %low, %third
  ret float %sum
}

; CHECK-LABEL: @squaring_is_shorter(
; CHECK: %fourth = fmul
define float @squaring_is_shorter(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %fourth = fmul fast float %square, %square
  %sum = fadd fast float %fourth, %x
  ret float %sum
}

; CHECK-LABEL: @degree_too_high(
; CHECK: %high = fmul
define float @degree_too_high(float %x, float %y, ptr %p) {
  %square = fmul fast float %x, %x
  %fourth = fmul fast float %square, %square
  %eighth = fmul fast float %fourth, %fourth
  %high = fmul fast float %eighth, %eighth
  %sum = fadd fast float %high, %x
  ret float %sum
}
