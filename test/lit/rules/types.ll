; Rules hold for scalar integers only.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s

; Equal pointers need not reach the same object.
; CHECK-LABEL: @pointers
; CHECK: select i1 %same, ptr %p, ptr %q
define ptr @pointers(ptr %p, ptr %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %p, ptr %q
  ret ptr %r
}

; CHECK-LABEL: @vectors
; CHECK: ret <2 x i8>
define <2 x i8> @vectors(<2 x i8> %x) {
  %r = sub <2 x i8> %x, %x
  ret <2 x i8> %r
}

; CHECK-LABEL: @huge
; CHECK: add i129 %x, %x
define i129 @huge(i129 %x) {
  %r = add i129 %x, %x
  ret i129 %r
}

; What only passes through a select may have any type.
; CHECK-LABEL: @passed
; CHECK-NEXT: select i1 %c, double %y, double %x
define double @passed(i1 %c, double %x, double %y) {
  %not = xor i1 %c, true
  %r = select i1 %not, double %x, double %y
  ret double %r
}
