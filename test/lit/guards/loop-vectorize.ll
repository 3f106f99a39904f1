; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; RUN: miniopt -loop-vectorize --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=SAYS --implicit-check-not='in @'
target datalayout = "e-i64:64-n8:16:32:64-ni:2"
target triple = "x86_64-linux-gnu"
declare void @effect()
declare i32 @abs(i32)
declare i32 @llvm.expect.i32(i32, i32)

;;; Pragmas, and the shape of the loop

; What is left for the scalar loop is too short to try again.
define void @already_vectorized(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; SAYS: not vectorized: a pragma forbids it [loop-vectorize in @disabled]
define void @disabled(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; SAYS: not vectorized: a pragma forbids it [loop-vectorize in @one_lane]
define void @one_lane(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; SAYS: not vectorized: a pragma forbids it [loop-vectorize in @only_what_is_asked]
define void @only_what_is_asked(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !3
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @asked]
define void @asked(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !4
exit:
  ret void
}

; SAYS: not vectorized: the target has no vectors, or is not known; see --vector-bits [loop-vectorize in @no_vector_registers]
define void @no_vector_registers(ptr noalias %p, ptr noalias %q, i64 %n) noimplicitfloat {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Each case would be a compare in every round.
; SAYS: not vectorized: it has a branch of many ways [loop-vectorize in @many_ways]
define void @many_ways(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  switch i32 %x, label %latch [
    i32 1, label %one i32 2, label %one i32 3, label %one i32 4, label %one i32 5, label %one
    i32 6, label %one i32 7, label %one i32 8, label %one i32 9, label %one ]
one:
  br label %latch
latch:
  %y = phi i32 [ 5, %loop ], [ 6, %one ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A cycle with two ways in is no inner loop, and may never end.
; SAYS: not vectorized: it holds a cycle [loop-vectorize in @inner_cycle]
define void @inner_cycle(ptr noalias %p, ptr noalias %q, i64 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %b, label %latch
b:
  br label %a
latch:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Only the inner loop is looked at.
; SAYS: not vectorized: its number of rounds is not known when it starts [loop-vectorize in @outer_loop]
define void @outer_loop(ptr noalias %p, ptr noalias %q, i64 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: it has a call, or another effect [loop-vectorize in @call]
define void @call(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  call void @effect()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: it has a call, or another effect [loop-vectorize in @volatile]
define void @volatile(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store volatile i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The vector loop has its own test, so the pointers of this one need no vector form.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @latch_test_is_not_needed]
define void @latch_test_is_not_needed(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %after = getelementptr inbounds inbounds i32, ptr %p, i64 %next
  %more = icmp ult ptr %after, %q
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;;; Values that go round

; SAYS: not vectorized: a value depends on the round before [loop-vectorize in @carried]
define void @carried(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %last = phi i32 [ 0, %entry ], [ %x, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %factor = load i32, ptr %from
  %x = udiv i32 %last, %factor
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %last, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: a value depends on the round before [loop-vectorize in @wide_sum]
define void @wide_sum(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i128 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i128 %s, 3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A pointer that doubles its offset is no counter.
; SAYS: not vectorized: a value depends on the round before [loop-vectorize in @pointer_without_base]
define void @pointer_without_base(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %walk = phi ptr [ %q, %entry ], [ %on, %loop ]
  %on = getelementptr i32, ptr %walk, i64 %i
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The step of a whole vector does not fit a polynomial.
; SAYS: not vectorized: a value depends on the round before [loop-vectorize in @step_overflows]
define void @step_overflows(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i64 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i64 %s, 4611686018427387904
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %s, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; Nor does the value of the round before the first.
; SAYS: not vectorized: a value depends on the round before [loop-vectorize in @last_pointer_overflows]
define ptr @last_pointer_overflows(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  %low = getelementptr i8, ptr %q, i64 -9223372036854775808
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %walk = phi ptr [ %low, %entry ], [ %on, %loop ]
  %on = getelementptr i8, ptr %walk, i64 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret ptr %walk
}

; %s is no counter for that reason, though %sum alone would be. Its lanes start from zero and are added up.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @sum_that_counts]
; CHECK-LABEL: @sum_that_counts(
; CHECK: phi <4 x i64> [ <i64 -9223372036854775808, i64 0, i64 0, i64 0>
; CHECK: %sum.vector = add <4 x i64> {{.*}}, {{splat .|<}}i64 1
define i64 @sum_that_counts(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i64 [ -9223372036854775808, %entry ], [ %sum, %loop ]
  %sum = add i64 %s, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret i64 %sum
}

; Partial sums may overflow where the whole did not.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @partial_sums]
; CHECK-LABEL: @partial_sums(
; CHECK-NOT: add nsw <
; CHECK-COUNT-2: %sum.vector{{.*}} = add <4 x i32>
define i32 @partial_sums(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %sum = add nsw i32 %s, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %sum
}

; Each counter goes on from its own last value.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @second_counter]
; CHECK-LABEL: @second_counter(
; CHECK: [[DONE:%.*]] = and i64
; CHECK: [[TRIPLE:%.*]] = mul i64 [[DONE]], 3
; CHECK: [[K:%.*]] = add i64 [[TRIPLE]], 7
; CHECK-DAG: %k.rest = phi i64 [ 7, %entry ], [ [[K]],
; CHECK-DAG: %i.rest = phi i64 [ 0, %entry ], [ [[DONE]],
define void @second_counter(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = phi i64 [ 7, %entry ], [ %k.next, %loop ]
  %k.next = add i64 %k, 3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; What is used after the loop comes from the last lane.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @last_lane]
; CHECK-LABEL: @last_lane(
; CHECK: extractelement <4 x i32> %y.vector{{.*}}, i32 3
define i32 @last_lane(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %y = xor i32 %x, 9
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = add i32 %y, %sum
  ret i32 %r
}

; An affine value is worked out after the loop, and needs no lanes.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @last_address]
define ptr @last_address(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret ptr %to
}

; Nor do its operands, even if it is stored too.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @affine_value_used_twice]
define i32 @affine_value_used_twice(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = phi i24 [ 0, %entry ], [ %k.next, %loop ]
  %k.next = add nuw i24 %k, 1
  %y = zext i24 %k to i32
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %y
}

; A counter that is cut down becomes a counter of its own.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @cut_down_counter]
; CHECK-LABEL: @cut_down_counter(
; CHECK-NOT: trunc <
; CHECK: phi <4 x i32>
; CHECK-NOT: trunc <
; CHECK: ret void
define void @cut_down_counter(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %y = trunc i64 %i to i32
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; So does one that is scaled.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @scaled_counter]
; CHECK-LABEL: @scaled_counter(
; CHECK-NOT: mul <
; CHECK: ret void
define void @scaled_counter(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %y = mul i64 %i, 5
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; An addition costs no more than a counter would.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @shifted_counter]
; CHECK-LABEL: @shifted_counter(
; CHECK: %y.vector = add <4 x i64>
define void @shifted_counter(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %y = add i64 %i, 5
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; The start of a counter is computed before the loop, so it must be one that every round computes.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @scaled_sometimes]
; CHECK-LABEL: @scaled_sometimes(
; CHECK: %y.vector = mul <4 x i64>
define void @scaled_sometimes(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %y = mul i64 %i, 5
  br label %latch
latch:
  %z = phi i64 [ 0, %loop ], [ %y, %then ]
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; A product of loaded values is no counter.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @product]
; CHECK-LABEL: @product(
; CHECK: %y.vector = mul <4 x i32>
define void @product(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %y = mul i32 %x, %x
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;;; Operations

; SAYS: not vectorized: an operation has no vector form, or may trap [loop-vectorize in @may_trap]
define void @may_trap(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %y = sdiv i32 9, %x
  br label %latch
latch:
  %z = phi i32 [ 0, %loop ], [ %y, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: an operation has no vector form, or may trap [loop-vectorize in @other_intrinsic]
define void @other_intrinsic(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %y = call i32 @llvm.expect.i32(i32 %x, i32 0)
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: an operation has no vector form, or may trap [loop-vectorize in @library_function]
define void @library_function(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %y = call i32 @abs(i32 %x)
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: an operation has no vector form, or may trap [loop-vectorize in @from_huge_width]
define void @from_huge_width(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %huge = zext i32 %x to i65
  %y = trunc i65 %huge to i32
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: vectors cannot hold such values [loop-vectorize in @pointer_used_after]
define ptr @pointer_used_after(ptr noalias %p, ptr noalias %q, i64 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %y = select i1 %c, ptr %p, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret ptr %y
}

; A block that every lane reaches needs no mask.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @straight_to_merge]
; CHECK-LABEL: @straight_to_merge(
; CHECK: select <4 x i1> %c.vector, <4 x i32> %
define void @straight_to_merge(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  br label %test
test:
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  %z = phi i32 [ 3, %test ], [ %x, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @both_edges_to_one_block]
; CHECK-LABEL: @both_edges_to_one_block(
; CHECK: select <4 x i1> %c.vector, <4 x i32> %
define void @both_edges_to_one_block(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %test, label %test
test:
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  %z = phi i32 [ 3, %test ], [ %x, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; The inner condition may be poison where the outer one fails, so a select joins them.
; SAYS: of 4 lanes and 0 overlap checks [loop-vectorize in @nested_branches]
; CHECK-LABEL: @nested_branches(
; CHECK: select <4 x i1> %c.vector, <4 x i1> %d.vector, <4 x i1> zeroinitializer
define void @nested_branches(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp slt i32 %x, 32
  br i1 %c, label %test, label %latch
test:
  %bit = shl i32 1, %x
  %d = icmp eq i32 %bit, 8
  br i1 %d, label %then, label %latch
then:
  br label %latch
latch:
  %z = phi i32 [ 3, %loop ], [ 4, %test ], [ 5, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

;;; Accesses

; SAYS: not vectorized: vectors cannot hold such values [loop-vectorize in @unused_odd_load]
define void @unused_odd_load(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i24, ptr %q, i64 %i
  %x = load i24, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: vectors cannot hold such values [loop-vectorize in @stores_i4]
define void @stores_i4(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i4, ptr %p, i64 %i
  store i4 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: vectors cannot hold such values [loop-vectorize in @stores_i128]
define void @stores_i128(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i128, ptr %p, i64 %i
  store i128 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: vectors cannot hold such values [loop-vectorize in @stores_half]
define void @stores_half(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr half, ptr %p, i64 %i
  store half 0.0, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; A vector of i1 is packed, but an array of them is not.
; SAYS: of 4 lanes and 0 overlap checks [loop-vectorize in @stores_bits]
; CHECK-LABEL: @stores_bits(
; CHECK-NOT: store <
; CHECK-COUNT-5: store i1
define void @stores_bits(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i1, ptr %p, i64 %i
  store i1 true, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: an address does not move in even steps [loop-vectorize in @gathers]
define void @gathers(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %q, i64 %i
  %x = load i64, ptr %from
  %to = getelementptr i32, ptr %p, i64 %x
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: a store does not move by a constant step [loop-vectorize in @stores_in_unknown_steps]
define void @stores_in_unknown_steps(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %row = mul i64 %i, %n
  %to = getelementptr i32, ptr %p, i64 %row
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; Even where the place is read in every round, no store may be added.
; SAYS: is vectorized, with 1 vector of 4 lanes and 0 overlap checks [loop-vectorize in @stores_sometimes]
; CHECK-LABEL: @stores_sometimes(
; CHECK: br i1 {{.*}}, label %loop.vector.store,
define void @stores_sometimes(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  store i32 1, ptr %from
  br label %latch
latch:
  %z = phi i32 [ 0, %loop ], [ 1, %then ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; Accesses in every round, but elsewhere, show nothing about %r.
; SAYS: not vectorized: a load that happens only in some rounds might fault in the others [loop-vectorize in @loads_sometimes]
define void @loads_sometimes(ptr noalias %p, ptr noalias %q, i64 %n, ptr %r) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %other = getelementptr i32, ptr %r, i64 %i
  %y = load i32, ptr %other
  br label %latch
latch:
  %z = phi i32 [ 0, %loop ], [ %y, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; Every round reads only four of these eight bytes.
; SAYS: not vectorized: a load that happens only in some rounds might fault in the others [loop-vectorize in @loads_more_sometimes]
define void @loads_more_sometimes(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %y = load i64, ptr %from
  br label %latch
latch:
  %z = phi i64 [ 0, %loop ], [ %y, %then ]
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; The alignment holds only in the rounds that make the load.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @loads_again_sometimes]
; CHECK-LABEL: @loads_again_sometimes(
; CHECK-NOT: load <4 x i32>, {{.*}} align 16
; CHECK: select <4 x i1>
define void @loads_again_sometimes(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  %y = load i32, ptr %from, align 16
  br label %latch
latch:
  %z = phi i32 [ 0, %loop ], [ %y, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @unused_load]
; CHECK-LABEL: @unused_load(
; CHECK-NOT: x i16>
; CHECK: store <4 x i32>
define void @unused_load(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i16, ptr %q, i64 %i
  %x = load i16, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @backwards]
; CHECK-LABEL: @backwards(
; CHECK: [[LOADED:%.*]] = load <4 x i32>
; CHECK: shufflevector <4 x i32> [[LOADED]], {{.*}} <i32 3, i32 2, i32 1, i32 0>
; CHECK: store <4 x i32>
define void @backwards(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %down = sub i64 0, %i
  %from = getelementptr i32, ptr %q, i64 %down
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %down
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

;;; Dependences

; SAYS: not vectorized: a round uses memory that the round before has touched [loop-vectorize in @reads_last_round]
define void @reads_last_round(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %to = getelementptr i8, ptr %from, i64 4
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: with 1 vector of 2 lanes and 0 overlap checks [loop-vectorize in @reads_two_rounds_back]
define void @reads_two_rounds_back(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %to = getelementptr i8, ptr %from, i64 8
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; All lanes are read before any is written, as the scalar loop has it.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @reads_ahead]
define void @reads_ahead(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %to = getelementptr i8, ptr %from, i64 -4
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; One reads the first of every three elements, and the other writes the second.
; SAYS: of 4 lanes and 0 overlap checks [loop-vectorize in @interleaved]
define void @interleaved(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [3 x i32], ptr %p, i64 %i
  %to = getelementptr i8, ptr %from, i64 16
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; One test of their distance is enough: the store must not be 1 to 31 bytes ahead.
; SAYS: with 2 vectors of 4 lanes and 1 overlap check [loop-vectorize in @same_step]
; CHECK-LABEL: @same_step(
; CHECK: icmp uge i64 {{.*}}, 31
define void @same_step(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: of 4 lanes and 1 overlap check [loop-vectorize in @other_step]
; CHECK-LABEL: @other_step(
; CHECK-COUNT-2: icmp ule i64
define void @other_step(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i64, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: of 4 lanes and 1 overlap check [loop-vectorize in @other_size]
; CHECK-LABEL: @other_size(
; CHECK-COUNT-2: icmp ule i64
define void @other_size(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  %y = zext i32 %x to i64
  store i64 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: of 4 lanes and 1 overlap check [loop-vectorize in @with_gaps]
; CHECK-LABEL: @with_gaps(
; CHECK-COUNT-2: icmp ule i64
define void @with_gaps(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i64, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 1 overlap check [loop-vectorize in @same_pair_twice]
define void @same_pair_twice(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %again = load i32, ptr %from
  %y = add i32 %x, %again
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Its sign says which end of the range is the lower.
; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @first_step_unknown]
define void @first_step_unknown(ptr %p, ptr %q, i64 %n, i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %step
  %from = getelementptr [2 x i32], ptr %q, i64 %row
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @second_step_unknown]
define void @second_step_unknown(ptr %p, ptr %q, i64 %n, i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %row = mul i64 %i, %step
  %from = getelementptr [2 x i32], ptr %q, i64 %row
  %x = load i32, ptr %from
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; One place may have a different number in each.
; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @two_address_spaces]
define void @two_address_spaces(ptr %p, ptr addrspace(1) %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %q, i64 %i
  %x = load i32, ptr addrspace(1) %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A collector may move the objects after the test.
; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @non_integral]
define void @non_integral(ptr addrspace(2) %p, ptr addrspace(2) %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(2) %q, i64 %i
  %x = load i32, ptr addrspace(2) %from
  %to = getelementptr i32, ptr addrspace(2) %p, i64 %i
  store i32 %x, ptr addrspace(2) %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @distance_overflows]
define void @distance_overflows(ptr %p, ptr %q, i64 %n) {
entry:
  %high = getelementptr i8, ptr %q, i64 6000000000000000000
  %low = getelementptr i8, ptr %p, i64 -6000000000000000000
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %high, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %low, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @first_end_overflows]
define void @first_end_overflows(ptr %p, ptr %q, i64 %n) {
entry:
  %high = getelementptr i8, ptr %q, i64 9223372036854775806
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %high, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr [2 x i32], ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: two accesses may overlap, and their ranges cannot be compared [loop-vectorize in @second_end_overflows]
define void @second_end_overflows(ptr %p, ptr %q, i64 %n) {
entry:
  %high = getelementptr i8, ptr %p, i64 9223372036854775806
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [2 x i32], ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %high, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Each pair of six stores would need one.
; SAYS: not vectorized: too many of its accesses may overlap [loop-vectorize in @too_many_checks]
define void @too_many_checks(ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, ptr %f, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to.a = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %to.a
  %to.b = getelementptr i32, ptr %b, i64 %i
  store i32 1, ptr %to.b
  %to.c = getelementptr i32, ptr %c, i64 %i
  store i32 1, ptr %to.c
  %to.d = getelementptr i32, ptr %d, i64 %i
  store i32 1, ptr %to.d
  %to.e = getelementptr i32, ptr %e, i64 %i
  store i32 1, ptr %to.e
  %to.f = getelementptr i32, ptr %f, i64 %i
  store i32 1, ptr %to.f
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

;;; The number of lanes

; SAYS: with 1 vector of 2 lanes and 0 overlap checks [loop-vectorize in @three_rounds]
define void @three_rounds(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @one_round]
define void @one_round(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 1
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @does_nothing]
define void @does_nothing(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; Sixteen lanes keep the processor busy without a second vector.
; SAYS: with 1 vector of 16 lanes and 0 overlap checks [loop-vectorize in @bytes]
define void @bytes(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %p, i64 %i
  store i8 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; So does a long computation.
; SAYS: with 1 vector of 4 lanes and 0 overlap checks [loop-vectorize in @costly_body]
define void @costly_body(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr float, ptr %q, i64 %i
  %x = load float, ptr %from
  %a = fdiv float 1.0, %x
  %b = fdiv float 2.0, %a
  %c = fdiv float 3.0, %b
  %to = getelementptr float, ptr %p, i64 %i
  store float %c, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Each lane would be stored by itself.
; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @scatters]
define void @scatters(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %q, i64 %i
  %x = load i64, ptr %from
  %b = xor i64 %x, 5
  %a = add i64 %b, 1
  %to = getelementptr [4 x i64], ptr %p, i64 %i
  store i64 %a, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Eight bytes can be loaded straight into a lane.
; SAYS: with 2 vectors of 2 lanes and 0 overlap checks [loop-vectorize in @wide_column]
define void @wide_column(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [4 x i64], ptr %q, i64 %i
  %x = load i64, ptr %from
  %b = xor i64 %x, 5
  %a = add i64 %b, 1
  %to = getelementptr i64, ptr %p, i64 %i
  store i64 %a, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Four cannot.
; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @narrow_column]
define void @narrow_column(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [5 x i32], ptr %q, i64 %i
  %x = load i32, ptr %from
  %a = add i32 %x, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %a, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @shift_by_one_amount]
define void @shift_by_one_amount(ptr noalias %p, ptr noalias %q, i64 %n, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %y = shl i32 %x, %k
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SSE2 would shift lane by lane.
; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @shift_by_many_amounts]
define void @shift_by_many_amounts(ptr noalias %p, ptr noalias %q, i64 %n, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %y = shl i32 %k, %x
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Only what is loaded, stored or carried decides how many lanes fill a register.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @narrow_operation]
define void @narrow_operation(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %b = trunc i32 %x to i8
  %y = zext i8 %b to i32
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @narrow_unused_counter]
define void @narrow_unused_counter(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = phi i8 [ 0, %entry ], [ %k.next, %loop ]
  %k.next = add i8 %k, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Work that the vector loop leaves out counts for neither loop.
; SAYS: not vectorized: vectors would be no faster [loop-vectorize in @unused_work]
define void @unused_work(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr [5 x i32], ptr %q, i64 %i
  %x = load i32, ptr %from
  %a = add i32 %x, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %a, ptr %to
  %unused = sdiv i32 %x, 7
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A branch costs the scalar loop more than a select costs the vector loop.
; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @branch_costs]
define void @branch_costs(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr [4 x i32], ptr %q, i64 %i
  %x = load i32, ptr %from
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  %z = phi i32 [ 0, %loop ], [ 1, %then ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %z, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: with 2 vectors of 4 lanes and 0 overlap checks [loop-vectorize in @unused_costly_work]
define void @unused_costly_work(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %unused = sdiv i32 %x, 7
  %unused2 = srem i32 %x, 7
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !6}
!1 = distinct !{!1, !7}
!2 = distinct !{!2, !8}
!3 = distinct !{!3, !9}
!4 = distinct !{!4, !9, !10}
!5 = distinct !{!5, !11}
!6 = !{!"llvm.loop.isvectorized", i32 1}
!7 = !{!"llvm.loop.vectorize.enable", i1 false}
!8 = !{!"llvm.loop.vectorize.width", i32 1}
!9 = !{!"llvm.loop.disable_nonforced"}
!10 = !{!"llvm.loop.vectorize.enable", i1 true}
!11 = !{!"llvm.loop.vectorize.width", i32 4}
