; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
target triple = "x86_64-pc-linux-gnu"
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare float @llvm.fmuladd.f32(float, float, float)
declare i32 @llvm.fshl.i32(i32, i32, i32)

; A value of more than 64 bits is neither an induction nor a reduction.
; CHECK-LABEL: @wide_counter(
; CHECK-NOT: loop.vector
; CHECK: ret
define i128 @wide_counter(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i64 %i to i128
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i128 %wide
}

; Subtracting from it is adding.
; CHECK-LABEL: @subtracts(
; CHECK: phi <4 x
define i32 @subtracts(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = sub i32 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; Its sign flips in each round.
; CHECK-LABEL: @is_subtracted(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @is_subtracted(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = sub i32 %v, %sum
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; The order of shifts matters to their parts.
; CHECK-LABEL: @shifts(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @shifts(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = shl i32 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; The same for floats that may be reassociated.
; CHECK-LABEL: @subtracts_floats(
; CHECK: phi <4 x
define float @subtracts_floats(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = fsub reassoc float %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %total
}

; Its sign flips.
; CHECK-LABEL: @float_is_subtracted(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define float @float_is_subtracted(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = fsub reassoc float %v, %sum
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %total
}

; Nothing allows another order.
; CHECK-LABEL: @float_in_order(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define float @float_in_order(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = fadd float %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret float %total
}

; A quotient is no sum.
; CHECK-LABEL: @float_is_divided(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define float @float_is_divided(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = fdiv reassoc float %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %total
}

; It is what fmuladd adds.
; CHECK-LABEL: @is_addend(
; CHECK: phi <4 x
define float @is_addend(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = call reassoc float @llvm.fmuladd.f32(float %v, float %v, float %sum)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %total
}

; Here it is scaled as well.
; CHECK-LABEL: @is_factor(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define float @is_factor(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 1.0, %entry ], [ %total, %loop ]
  %at = getelementptr float, ptr %p, i64 %i
  %v = load float, ptr %at
  %total = call reassoc float @llvm.fmuladd.f32(float %sum, float %v, float %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %total
}

; Only fmuladd adds its third argument.
; CHECK-LABEL: @is_shift_amount(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @is_shift_amount(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = call i32 @llvm.fshl.i32(i32 %v, i32 %v, i32 %sum)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; It is counted twice.
; CHECK-LABEL: @meets_itself(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @meets_itself(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %part = add i32 %sum, %v
  %total = add i32 %part, %sum
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; Sums and products do not mix.
; CHECK-LABEL: @two_operations(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @two_operations(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %part = add i32 %sum, %v
  %total = mul i32 %part, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; Nor do these.
; CHECK-LABEL: @two_extremes(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @two_extremes(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %part = call i32 @llvm.smax.i32(i32 %sum, i32 %v)
  %total = call i32 @llvm.umin.i32(i32 %part, i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; Only the last result is put together after the loop.
; CHECK-LABEL: @earlier_value_leaves(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @earlier_value_leaves(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = add i32 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %sum
}

; Another phi takes the running result.
; CHECK-LABEL: @result_is_carried(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @result_is_carried(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %last = phi i32 [ 0, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = add i32 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; The running result is seen.
; CHECK-LABEL: @is_stored(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @is_stored(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  store i32 %sum, ptr %at
  %total = add i32 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; The same, with the uses in the other order.
; CHECK-LABEL: @is_stored_last(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @is_stored_last(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %total = add i32 %sum, %v
  store i32 %sum, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; A merge is one link, however many ways lead to it.
; CHECK-LABEL: @adds_after_merge(
; CHECK: phi <4 x
define i32 @adds_after_merge(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %test = icmp sgt i32 %v, 0
  %part = add i32 %sum, %v
  %either = select i1 %test, i32 %part, i32 %sum
  %total = add i32 %either, 1
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; A round may leave it as it is.
; CHECK-LABEL: @on_a_branch(
; CHECK: phi <4 x
define i32 @on_a_branch(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 1, %entry ], [ %total, %latch ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %test = icmp sgt i32 %v, 0
  br i1 %test, label %then, label %latch
then:
  %part = add i32 %sum, %v
  br label %latch
latch:
  %total = phi i32 [ %part, %then ], [ %sum, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; A round may forget it.
; CHECK-LABEL: @is_reset(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @is_reset(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %test = icmp sgt i32 %v, 0
  %part = add i32 %sum, %v
  %total = select i1 %test, i32 %part, i32 0
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; It chooses its own next value.
; CHECK-LABEL: @is_condition(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i1 @is_condition(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i1 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %at
  %bit = trunc i8 %v to i1
  %part = xor i1 %sum, %bit
  %total = select i1 %part, i1 %sum, i1 %part
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i1 %total
}

; Nothing is gathered.
; CHECK-LABEL: @only_merges(
; CHECK-NOT: x {{i32|float|i1}}>
; CHECK: ret
define i32 @only_merges(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %test = icmp sgt i32 %v, 0
  %total = select i1 %test, i32 %sum, i32 %sum
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; The next value does not come from it, so there is no sum to gather.
; CHECK-LABEL: @is_replaced(
; CHECK-NOT: add <
; CHECK: extractelement <4 x i32> %total.vector, i32 3
; CHECK: ret
define i32 @is_replaced(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %dead = add i32 %sum, %v
  %total = mul i32 %v, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %total
}

; CHECK-LABEL: @stores_a_partial_sum(
; CHECK-NOT: x i32>
; CHECK: ret
define i32 @stores_a_partial_sum(ptr %p, i64 %n, i32 %start, ptr noalias %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %part = add i32 %best, %x
  store i32 %part, ptr %out
  %new = add i32 %part, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %new
}

; CHECK-LABEL: @is_subtracted_and_added_to(
; CHECK-NOT: x i32>
; CHECK: ret
define i32 @is_subtracted_and_added_to(ptr %p, i64 %n, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %flipped = sub i32 %x, %best
  %new = add i32 %flipped, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %new
}

; Each round stores what the one before has chosen.
; CHECK-LABEL: @choice_does_not_keep_the_last(
; CHECK: shufflevector
; CHECK: store <4 x i32>
define i32 @choice_does_not_keep_the_last(ptr %p, i64 %n, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  store i32 %best, ptr %at
  %odd = trunc i32 %x to i1
  %new = select i1 %odd, i32 7, i32 %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %new
}

; CHECK-LABEL: @maximum_has_no_float_flags(
; CHECK: call <{{[48]}} x i32> @llvm.smax
define i32 @maximum_has_no_float_flags(ptr %p, i64 %n, i32 %start) "target-features"="+sse4.2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %best = phi i32 [ %start, %entry ], [ %new, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %new = call i32 @llvm.smax.i32(i32 %best, i32 %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %new
}

!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.interleave.count", i32 1}}
