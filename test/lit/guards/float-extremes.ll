; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; A minimum or maximum of floats may be gathered in lanes only if neither a NaN nor the sign of a zero shows the order.
target triple = "x86_64-linux-gnu"
declare float @llvm.maxnum.f32(float, float)

; CHECK-LABEL: @maxnum(
; CHECK: call nnan <4 x float> @llvm.maxnum.v4f32
define float @maxnum(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = call nnan ninf float @llvm.maxnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @maxnum_of_nans(
; CHECK-NOT: x float>
define float @maxnum_of_nans(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = call reassoc nsz float @llvm.maxnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @select_of_less(
; CHECK: fcmp nnan ogt <4 x float>
; CHECK: fcmp olt <4 x float>
define float @select_of_less(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp nnan ogt float %x, %best
  %new = select nsz i1 %stays, float %best, float %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @select_of_nans(
; CHECK-NOT: x float>
define float @select_of_nans(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp ogt float %x, %best
  %new = select nsz i1 %stays, float %best, float %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @select_of_zeros(
; CHECK-NOT: x float>
define float @select_of_zeros(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp nnan ogt float %x, %best
  %new = select i1 %stays, float %best, float %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @select_of_unequal(
; CHECK-NOT: x float>
define float @select_of_unequal(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp nnan one float %x, %best
  %new = select nsz i1 %stays, float %best, float %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @select_of_another(
; CHECK-NOT: x float>
; CHECK: ret
define float @select_of_another(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp nnan ogt float %x, %best
  %new = select nsz i1 %stays, float %best, float 1.0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @zeros_are_said_to_matter(
; CHECK-NOT: x float>
; CHECK: ret
define float @zeros_are_said_to_matter(ptr %p, i64 %n, float %start) "no-signed-zeros-fp-math"="false" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %stays = fcmp nnan ogt float %x, %best
  %new = select i1 %stays, float %best, float %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @takes_what_it_did_not_compare(
; CHECK-NOT: x float>
; CHECK: ret
define float @takes_what_it_did_not_compare(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %y = fneg float %x
  %takes = fcmp nnan ogt float %best, %y
  %new = select nsz i1 %takes, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @strictly_takes_what_it_did_not_compare(
; CHECK-NOT: x float>
; CHECK: ret
define float @strictly_takes_what_it_did_not_compare(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %y = fneg float %x
  %takes = fcmp olt float %best, %y
  %new = select i1 %takes, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @compare_is_unused(
; CHECK-NOT: x float>
; CHECK: ret
define float @compare_is_unused(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %unused = fcmp nnan ogt float %x, %best
  %new = fadd fast float %best, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @compare_is_stored(
; CHECK-NOT: x float>
; CHECK: ret
define float @compare_is_stored(ptr %p, i64 %n, float %start) "no-signed-zeros-fp-math"="true" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %above = fcmp nnan ogt float %x, %best
  %number = uitofp i1 %above to float
  store float %number, ptr %at
  %new = fadd fast float %best, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @compare_chooses_something_else(
; CHECK-NOT: x float>
; CHECK: ret
define float @compare_chooses_something_else(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %above = fcmp nnan ogt float %x, %best
  %number = select nsz i1 %above, float 1.0, float 2.0
  store float %number, ptr %at
  %new = fadd fast float %best, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; That does not allow another order.
; CHECK-LABEL: @sum_without_nans(
; CHECK-NOT: phi <4 x float>
; CHECK: ret
define float @sum_without_nans(ptr %p, i64 %n, float %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = fadd nnan float %best, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

; CHECK-LABEL: @candidate_is_an_argument(
; CHECK: phi <4 x float>
define float @candidate_is_an_argument(ptr %p, i64 %n, float %start, float %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi float [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %x = load float, ptr %at
  %takes = fcmp ogt float %y, %best
  %new = select i1 %takes, float %y, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
