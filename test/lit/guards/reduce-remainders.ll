; RUN: miniopt -reduce-remainders %s | %valid | FileCheck %s
; RUN: miniopt -reduce-remainders --subset=lab %s | FileCheck %s --check-prefix=LAB
; RUN: miniopt -reduce-remainders --pass-remarks-missed=reduce-remainders -disable-output %s 2>&1 | FileCheck %s --check-prefix=WHY

; The lab's back end has no `select`.
; CHECK-LABEL: @reduced(
; CHECK-NOT: srem
; CHECK: ret i32
; LAB-LABEL: @reduced(
; LAB: srem i32 %small, 11
define i32 @reduced(i32 %x) {
  %small = and i32 %x, 15
  %r = srem i32 %small, 11
  ret i32 %r
}

; A quotient is something else, and the back end has a better way for a power of two.
; CHECK-LABEL: @others(
; CHECK: sdiv i32 %small, 11
; CHECK: srem i32 %small, 8
define void @others(i32 %x) {
  %small = and i32 %x, 15
  sdiv i32 %small, 11
  srem i32 %small, 8
  srem i32 %x, 11
  ret void
}

; The divisor is not a positive constant, or is wider than a range.
; CHECK-LABEL: @divisors(
; CHECK: srem i32 %small, %x
; CHECK: urem i32 %negative, -11
; CHECK: srem i128 %wide, 11
; WHY-NOT: %by_negative
; WHY-NOT: %of_wide
define void @divisors(i32 %x, i128 %wide) {
  %small = and i32 %x, 15
  %negative = sub i32 -30, %small
  srem i32 %small, %x
  urem i32 %negative, -11
  %by_negative = srem i32 %negative, -11
  %of_wide = srem i128 %wide, 11
  ret void
}

; Adding the divisor once is not enough for -22.
; CHECK-LABEL: @too_negative(
; CHECK: srem i32 %negative, 11
; WHY: %r stays a remainder
define i32 @too_negative(i32 %x) {
  %small = and i32 %x, 15
  %negative = sub i32 -7, %small
  %r = srem i32 %negative, 11
  ret i32 %r
}

; Nothing is known of a call through a pointer.
; CHECK-LABEL: @through_pointer(
; CHECK: srem i32 %x, 11
define double @through_pointer(ptr %f) {
  %x = call i32 %f()
  %r = srem i32 %x, 11
  ret double 0.0
}

; The first guess, that it gives 1, is too small.
; CHECK-LABEL: @grows(
; CHECK: srem i32 %inner, 11
define i32 @grows(i1 %c) {
  br i1 %c, label %deeper, label %bottom
deeper:
  %inner = call i32 @grows(i1 %c)
  %r = srem i32 %inner, 11
  %more = add i32 %inner, 1
  ret i32 %more
bottom:
  ret i32 1
}

; The linker may replace it, also for its own call.
; CHECK-LABEL: @replaceable(
; CHECK: srem i32 %inner, 11
define weak i32 @replaceable() {
  %inner = call i32 @replaceable()
  %r = srem i32 %inner, 11
  ret i32 1
}

; It never returns, so its result has no range.
; CHECK-LABEL: @endless(
; CHECK: srem i32 %inner, 11
define i32 @endless() {
  %inner = call i32 @endless()
  %r = srem i32 %inner, 11
  ret i32 %inner
}

; The phi does not come from the remainder, so nothing says that the sum seldom wraps.
; CHECK-LABEL: @no_running_sum(
; CHECK: select {{[^!]*$}}
define i32 @no_running_sum(i1 %c) {
entry:
  br i1 %c, label %arm, label %end
arm:
  br label %end
end:
  %start = phi i32 [ 0, %entry ], [ 98, %arm ]
  %sum = add i32 %start, 1
  %r = srem i32 %sum, 99
  ret i32 %r
}
