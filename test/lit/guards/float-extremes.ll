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
