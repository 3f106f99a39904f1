; A division is exact only where a test of the low bits has shown it.
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s

; CHECK: %whole = sdiv exact i32 %x, 2
; CHECK: %other = sdiv i32 %x, 4
; CHECK: %rounded = sdiv i32 %x, 2
define i32 @halve(i32 %x) {
  %low = and i32 %x, 1
  %isEven = icmp eq i32 %low, 0
  br i1 %isEven, label %even, label %odd
even:
  %whole = sdiv i32 %x, 2
  %other = sdiv i32 %x, 4
  %sum = add i32 %whole, %other
  ret i32 %sum
odd:
  %rounded = sdiv i32 %x, 2
  ret i32 %rounded
}
