; RUN: miniopt -passes='reassociate<only-if-better>' %s | %valid | FileCheck %s

; CHECK: %[[SCALE:.*]] = fmul reassoc nsz double %a, %b
; CHECK: %scaled = fmul reassoc nsz double %[[SCALE]], %x
; CHECK: %[[SHIFT:.*]] = fsub fast double %b, %a
; CHECK: %shifted = fadd fast double %[[SHIFT]], %scaled
; CHECK: %inOrder = fmul fast double %exact, %b
; CHECK: %next = fadd reassoc double %signed, %b
define double @f(double %a, double %b) {
entry:
  br label %loop
loop:
  %x = phi double [ 1.0, %entry ], [ %next, %loop ]
  %half = fmul reassoc nsz double %x, %a
  %scaled = fmul fast double %half, %b
  %less = fsub fast double %scaled, %a
  %shifted = fadd fast double %less, %b
  %exact = fmul nsz double %shifted, %a
  %inOrder = fmul fast double %exact, %b
  %signed = fadd reassoc double %inOrder, %a
  %next = fadd reassoc double %signed, %b
  %done = fcmp ogt double %next, 1.0e9
  br i1 %done, label %exit, label %loop
exit:
  ret double %next
}
