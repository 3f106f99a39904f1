; RUN: miniopt -indvars %s | %valid | FileCheck %s
; RUN: miniopt '-indvars<no-widen>' %s | FileCheck %s --check-prefix=NARROW
target triple = "x86_64-pc-linux-gnu"
declare void @use(...)
declare i32 @step(i32)
declare i64 @long(i32)

; The test in front shows that the bound has not been passed, so the count needs no select.
; CHECK-LABEL: @guarded(
; CHECK-NOT: select
; CHECK: end:
; CHECK-NEXT: ret i64 %{{[0-9]+}}
define i64 @guarded(i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; Either half of a conjunction will do.
; CHECK-LABEL: @guarded_by_both(
; CHECK-NOT: select
; CHECK: end:
; CHECK-NEXT: ret i64 %{{[0-9]+}}
define i64 @guarded_by_both(i1 %c, i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  %both = and i1 %c, %test
  br i1 %both, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; Other than zero is above zero.
; CHECK-LABEL: @guarded_by_nonzero(
; CHECK-NOT: select
; CHECK: end:
; CHECK-NEXT: ret i64 %{{[0-9]+}}
define i64 @guarded_by_nonzero(i64 %n) {
entry:
  %test = icmp ne i64 %n, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; With != the distance is the count.
; CHECK-LABEL: @exact_bound(
; CHECK-NOT: select
; CHECK: end:
; CHECK-NEXT: ret i64 %{{[0-9]+}}
define i64 @exact_bound(i1 %c, i64 %n) {
entry:
  br i1 %c, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The bound may be 0.
; CHECK-LABEL: @guard_too_weak(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_too_weak(i64 %n) {
entry:
  %test = icmp sgt i64 %n, -1
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; %x may be negative.
; CHECK-LABEL: @guard_on_other(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_on_other(i64 %n, i64 %x) {
entry:
  %sum = sub nsw i64 %n, %x
  %test = icmp sgt i64 %sum, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; What is added to the bound makes the guard weaker.
; CHECK-LABEL: @guard_with_wrong_sign(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_with_wrong_sign(i32 %a, i64 %n) {
entry:
  %some = zext i32 %a to i64
  %sum = add nsw i64 %n, %some
  %test = icmp sgt i64 %sum, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; Here the conjunction is false.
; CHECK-LABEL: @conjunction_fails(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @conjunction_fails(i1 %c, i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  %both = and i1 %c, %test
  br i1 %both, label %no, label %yes
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; This select is an or.
; CHECK-LABEL: @disjunction(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @disjunction(i1 %c, i1 %d, i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  %either = select i1 %test, i1 %c, i1 %d
  br i1 %either, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; Only != 0 is an order.
; CHECK-LABEL: @guard_differs(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_differs(i64 %n) {
entry:
  %test = icmp ne i64 %n, 5
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; An equality is no order.
; CHECK-LABEL: @guard_is_zero(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_is_zero(i64 %n) {
entry:
  %test = icmp eq i64 %n, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; An equality is no order.
; CHECK-LABEL: @guard_equal(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_equal(i64 %n) {
entry:
  %test = icmp eq i64 1, %n
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The constant is 2^64 - 2, not -2.
; CHECK-LABEL: @guard_on_huge(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_on_huge(i64 %n) {
entry:
  %test = icmp ult i64 %n, -2
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; A truncation says nothing of the order.
; CHECK-LABEL: @guard_is_no_compare(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_is_no_compare(i64 %n) {
entry:
  %test = trunc i64 %n to i1
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The low half of the constant is not the constant.
; CHECK-LABEL: @guard_too_wide(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_too_wide(i64 %n) {
entry:
  %wide = sext i64 %n to i128
  %test = icmp sgt i128 %wide, -18446744073709551611
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The search ends after three conjunctions.
; CHECK-LABEL: @guard_too_deep(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_too_deep(i1 %c, i1 %d, i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  %two = and i1 %test, %c
  %three = and i1 %two, %d
  %four = and i1 %three, %c
  br i1 %four, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; What is left of a formula that has overflowed proves nothing.
; CHECK-LABEL: @guard_overflows(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_overflows(i64 %n, i64 %y) {
entry:
  %low = mul nsw i64 %y, -9223372036854775808
  %sum = add nsw i64 %n, %low
  %test = icmp sgt i64 %sum, 0
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The default is taken where the test fails.
; CHECK-LABEL: @guard_is_switch(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_is_switch(i64 %n) {
entry:
  %test = icmp sgt i64 %n, 0
  switch i1 %test, label %yes [ i1 true, label %no ]
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The count divides one less than the distance, which may be zero.
; CHECK-LABEL: @guard_with_long_step(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_with_long_step(i64 %n) {
entry:
  %test = icmp sge i64 %n, 2
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %next = add nsw i64 %i, 2
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The counter starts at a sum that may wrap.
; CHECK-LABEL: @guard_on_wrapping(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_on_wrapping(i64 %n, i64 %x) {
entry:
  %test = icmp sgt i64 %n, %x
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ %x, %yes ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; A signed order of addresses is not their unsigned one.
; CHECK-LABEL: @guard_on_signed_pointers(
; CHECK: yes:
; CHECK: select
; CHECK: loop:
define i64 @guard_on_signed_pointers(ptr %p, ptr %q) {
entry:
  %test = icmp slt ptr %p, %q
  br i1 %test, label %yes, label %no
no:
  ret i64 0
yes:
  br label %loop
loop:
  %i = phi i64 [ 0, %yes ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %next = add nsw i64 %i, 1
  %more = icmp ult ptr %at, %q
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; After one round %x has not been used, and may be poison.
; CHECK-LABEL: @step_not_taken(
; CHECK: ret i64 %j{{$}}
define i64 @step_not_taken(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 7, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, %x
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %j
}

; Nor has it reached this sum.
; CHECK-LABEL: @step_of_another(
; CHECK: ret i64 %total
define i64 @step_of_another(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %total, %loop ]
  %j = phi i64 [ 7, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, %x
  %total = add i64 %sum, %j
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %total
}

; This one has used it.
; CHECK-LABEL: @step_taken(
; CHECK: ret i64 %{{[0-9]+}}
define i64 @step_taken(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 7, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, %x
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %j.next
}

; A start that is poison spoils the counter too.
; CHECK-LABEL: @start_is_used(
; CHECK: ret i64 %{{[0-9]+}}
define i64 @start_is_used(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %x, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; The phi is an unknown, and what feeds it on one edge proves nothing.
; CHECK-LABEL: @step_behind_phi(
; CHECK: ret i64 %total
define i64 @step_behind_phi(i64 %n, i64 %x) {
entry:
  br label %join
join:
  %merged = phi i64 [ %x, %entry ]
  br label %loop
loop:
  %i = phi i64 [ 0, %join ], [ %next, %loop ]
  %j = phi i64 [ 7, %join ], [ %j.next, %loop ]
  %j.next = add i64 %j, %x
  %total = add i64 %j, %merged
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %total
}

; The other exit may come first.
; CHECK-LABEL: @two_exits(
; CHECK: ret i64 %i
define i64 @two_exits(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %early = icmp eq i64 %i, %x
  br i1 %early, label %end, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; A loaded value is no formula, nor is a float.
; CHECK-LABEL: @not_closed(
; CHECK: @use(i64 %total, float %real)
define void @not_closed(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %loaded = load i64, ptr %p
  %total = add i64 %loaded, %i
  %real = sitofp i64 %i to float
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  call void (...) @use(i64 %total, float %real)
  ret void
}

; The count is resized as needed, up to 64 bits.
; CHECK-LABEL: @narrower_and_wider(
; CHECK: @use(i32 %{{[0-9]+}}, i128 %wide)
define void @narrower_and_wider(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %narrow = trunc i64 %i to i32
  %wide = sext i64 %i to i128
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  call void (...) @use(i32 %narrow, i128 %wide)
  ret void
}

; No count is computed for a value that stays inside.
; CHECK-LABEL: @nothing_leaves(
; CHECK: entry:
; CHECK-NEXT: br label %loop
define void @nothing_leaves(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Terms are added or subtracted, and scaled only where needed.
; CHECK-LABEL: @sum_of_terms(
; CHECK: %[[TWICE:[0-9]+]] = mul i64 %x, 2
; CHECK-NEXT: %[[SUM:[0-9]+]] = add i64 %[[TWICE]], %y
; CHECK-NEXT: %[[ALL:[0-9]+]] = sub i64 %[[SUM]], %z
; CHECK-NEXT: br label
; CHECK: ret i64 %[[ALL]]
define i64 @sum_of_terms(i64 %x, i64 %y, i64 %z) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %twice = shl i64 %x, 1
  %sum = add i64 %twice, %y
  %all = sub i64 %sum, %z
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 5
  br i1 %more, label %loop, label %end
end:
  ret i64 %all
}

; With nothing to subtract from, the term is negated.
; CHECK-LABEL: @only_subtracts(
; CHECK: mul i64 %x, -1
; CHECK: loop:
define i64 @only_subtracts(i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %minus = sub i64 0, %x
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 5
  br i1 %more, label %loop, label %end
end:
  ret i64 %minus
}

; None of these equals %i, or another.
; CHECK-LABEL: @distinct_counters(
; CHECK: @use(i32 %narrow, i64 %fast, i64 %late, i64 %by_x, i64 %by_x_too, i64 %other, i64 %flips, i128 %wide, i128 %wider, i64 %copy)
define void @distinct_counters(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %narrow = phi i32 [ 0, %entry ], [ %narrow.next, %loop ]
  %fast = phi i64 [ 0, %entry ], [ %fast.next, %loop ]
  %late = phi i64 [ 1, %entry ], [ %late.next, %loop ]
  %by_x = phi i64 [ 0, %entry ], [ %by_x.next, %loop ]
  %by_x_too = phi i64 [ 0, %entry ], [ %by_x_too.next, %loop ]
  %other = phi i64 [ 0, %entry ], [ %other.next, %loop ]
  %flips = phi i64 [ 0, %entry ], [ %flips.next, %loop ]
  %wide = phi i128 [ 0, %entry ], [ %wide.next, %loop ]
  %wider = phi i128 [ 0, %entry ], [ %wider.next, %loop ]
  %copy = phi i64 [ 0, %entry ], [ %copy.next, %loop ]
  %narrow.next = add i32 %narrow, 1
  %fast.next = add i64 %fast, 2
  %late.next = add i64 %late, 1
  %by_x.next = add i64 %by_x, %x
  %by_x_too.next = add i64 %by_x_too, %x
  %other.next = add i64 %i, 1
  %flips.next = add i64 %flips, -9223372036854775808
  %wide.next = add i128 %wide, 1
  %wider.next = add i128 %wider, 18446744073709551617
  %copy.next = mul i64 %copy, 3
  call void (...) @use(i32 %narrow, i64 %fast, i64 %late, i64 %by_x, i64 %by_x_too, i64 %other, i64 %flips, i128 %wide, i128 %wider, i64 %copy)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The two formulas cannot be subtracted, which does not make them equal.
; CHECK-LABEL: @difference_overflows(
; CHECK: @use(i64 %flips, i64 %still)
define void @difference_overflows(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %still = phi i64 [ 0, %entry ], [ %still.next, %loop ]
  %flips = phi i64 [ 0, %entry ], [ %flips.next, %loop ]
  %still.next = add i64 %still, 0
  %flips.next = add i64 %flips, -9223372036854775808
  call void (...) @use(i64 %flips, i64 %still)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A vector is no number.
; CHECK-LABEL: @vector_counter(
; CHECK: ret <2 x i32> %lanes
define <2 x i32> @vector_counter(<2 x i32> noundef %first, <2 x i32> noundef %step, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %lanes = phi <2 x i32> [ %first, %entry ], [ %lanes.next, %loop ]
  %lanes.next = add <2 x i32> %lanes, %step
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret <2 x i32> %lanes
}

; The first part may overflow where the whole step does not.
; CHECK-LABEL: @step_in_two_parts(
; CHECK: @use(i64 %detour, i64 %j)
define void @step_in_two_parts(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %detour = phi i64 [ 0, %entry ], [ %detour.next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  %far = add nsw i64 %detour, 3
  %detour.next = add i64 %far, -1
  %j.next = add i64 %j, 2
  call void (...) @use(i64 %detour, i64 %j)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The starts are equal unless the first overflows.
; CHECK-LABEL: @start_may_be_poison(
; CHECK: @use(i64 %j)
define void @start_may_be_poison(i64 %n, i64 %x) {
entry:
  %promised = add nsw i64 %x, 1
  %plain = add i64 %x, 1
  br label %loop
loop:
  %i = phi i64 [ %promised, %entry ], [ %next, %loop ]
  %j = phi i64 [ %plain, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, 1
  call void (...) @use(i64 %j)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %j may wrap, so the counter that stands for it loses nsw.
; CHECK-LABEL: @merged_without_promise(
; CHECK: @use(i64 %i)
; CHECK-NEXT: %next = add i64 %i, 1
define void @merged_without_promise(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, 1
  call void (...) @use(i64 %j)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Only a counter that does nothing but count itself goes.
; CHECK-LABEL: @unused_counters(
; CHECK: %i = phi
; CHECK-NEXT: %seen = phi
; CHECK-NEXT: %stepped = phi
; CHECK-NEXT: %called = phi
; CHECK-NEXT: %fixed = phi
; CHECK-NOT: phi
; CHECK: @step(i32 %called)
define void @unused_counters(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %idle = phi i32 [ 0, %entry ], [ 1, %loop ]
  %unused = phi i32 [ 0, %entry ], [ %unused.next, %loop ]
  %seen = phi i32 [ 0, %entry ], [ %seen.next, %loop ]
  %stepped = phi i32 [ 0, %entry ], [ %stepped.next, %loop ]
  %called = phi i32 [ 0, %entry ], [ %called.next, %loop ]
  %fixed = phi i32 [ 0, %entry ], [ %a, %loop ]
  %unused.next = add i32 %unused, 5
  %seen.next = mul i32 %seen, 3
  %stepped.next = mul i32 %stepped, 5
  %called.next = call i32 @step(i32 %called)
  call void (...) @use(i32 %seen, i32 %stepped.next, i32 %fixed)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What wraps, changes otherwise, or is extended otherwise, stays narrow.
; CHECK-LABEL: @widened(
; CHECK: %i.wide = phi i64
; CHECK-DAG: %sum.wide = add nsw i64 %i.wide
; CHECK-DAG: %shifted.wide = shl nsw i64 %i.wide, 2
; CHECK-DAG: %wraps.long = sext i32 %wraps
; CHECK-DAG: %by.long = sext i32 %by
; CHECK-DAG: %mixed.long = sext i32 %mixed
; CHECK-DAG: %half.long = sext i16 %half
; CHECK-DAG: %short = sext i32 %i to i48
; CHECK-DAG: %zeros = zext i32 %sum
; CHECK-DAG: icmp slt i32 %i, %loaded
; CHECK-DAG: icmp ult i64 %i.wide
; CHECK: @use(i64 %i.wide, i64 %sum.wide, i64 %shifted.wide, {{.*}}, i64 %sum.wide, i64 %i.wide,
; NARROW-LABEL: @widened(
; NARROW-NOT: .wide
define void @widened(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %loaded = load i32, ptr %p
  %sum = add nsw i32 %i, %a
  %sum.long = sext i32 %sum to i64
  %shifted = shl nsw i32 %i, 2
  %shifted.long = sext i32 %shifted to i64
  %wraps = add i32 %i, %a
  %wraps.long = sext i32 %wraps to i64
  %by = shl nsw i32 %i, %a
  %by.long = sext i32 %by to i64
  %mixed = add nsw i32 %i, %loaded
  %mixed.long = sext i32 %mixed to i64
  %half = trunc nsw i32 %i to i16
  %half.long = sext i16 %half to i64
  %short = sext i32 %i to i48
  %zeros = zext i32 %sum to i64
  %promised = zext nneg i32 %sum to i64
  %known = zext i32 %i to i64
  %below = icmp slt i32 %i, %loaded
  %under = icmp ult i32 %i, %a
  call void (...) @use(i64 %index, i64 %sum.long, i64 %shifted.long, i64 %wraps.long, i64 %by.long, i64 %mixed.long, i64 %half.long, i48 %short, i64 %zeros, i64 %promised, i64 %known, i1 %below, i1 %under)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; These are no extensions, or not to the width of an ordinary address.
; CHECK-LABEL: @other_users(
; CHECK: %bits = bitcast
; CHECK: %real = uitofp nneg i32 %i to double
; CHECK: @long(i32 %i)
; CHECK: %far = getelementptr i8, ptr addrspace(1) null, i32 %i
; CHECK: %minus = sub i32 %i, %a
; CHECK: icmp eq i64 %i.wide, %next.wide
define void @other_users(i32 %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %bits = bitcast i32 %i to float
  %real = uitofp nneg i32 %i to double
  %called = call i64 @long(i32 %i)
  %far = getelementptr i8, ptr addrspace(1) null, i32 %i
  %minus = sub i32 %i, %a
  call void (...) @use(i64 %index, float %bits, double %real, ptr addrspace(1) %far, i32 %minus)
  %next = add nsw i32 %i, 1
  %more = icmp eq i32 %i, %next
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What is computed after the loop cannot be extended before it.
; CHECK-LABEL: @used_after(
; CHECK: end:
; CHECK: %late.long = sext i32 %late
; CHECK: %test = icmp slt i32 %i, %loaded
define void @used_after(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  %stop = load i32, ptr %q
  call void (...) @use(i64 %index)
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %stop, 0
  br i1 %more, label %loop, label %end
end:
  %loaded = load i32, ptr %p
  %late = add nsw i32 %i, %loaded
  %late.long = sext i32 %late to i64
  %test = icmp slt i32 %i, %loaded
  call void (...) @use(i64 %late.long, i1 %test)
  ret void
}

; An index and a signed test read the counter as signed, but it is extended with zeros.
; CHECK-LABEL: @unsigned_counter(
; CHECK: %i.wide = phi i64
; CHECK: getelementptr i8, ptr %p, i32 %i
; CHECK: icmp slt i32 %i, %a
; CHECK: icmp ult i64 %next.wide
define void @unsigned_counter(i32 %a, i32 %b, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %b, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %at = getelementptr i8, ptr %p, i32 %i
  %test = icmp slt i32 %i, %a
  call void (...) @use(i64 %index, ptr %at, i1 %test)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A signed test moves to the wide counter.
; CHECK-LABEL: @signed_test(
; CHECK: icmp slt i64 %next.wide
define void @signed_test(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  call void (...) @use(i64 %index)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nothing needs the wide counter.
; CHECK-LABEL: @never_extended(
; CHECK: %i = phi i32
define void @never_extended(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A product is no counter.
; CHECK-LABEL: @multiplies(
; CHECK: %i = phi i32
define void @multiplies(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %index = sext i32 %i to i64
  call void (...) @use(i64 %index)
  %next = mul nsw i32 %i, 3
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The phi takes an argument.
; CHECK-LABEL: @no_step(
; CHECK: %j = phi i32
define void @no_step(i32 %a, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %a, %loop ]
  %index = sext i32 %j to i64
  call void (...) @use(i64 %index)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; These are as wide as an address, or no integers.
; CHECK-LABEL: @wide_enough(
; CHECK: %i = phi i64
; CHECK: %real = phi float
; CHECK-NOT: .wide
define void @wide_enough(float %f, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %real = phi float [ 0.0, %entry ], [ %f, %loop ]
  %lanes = phi <2 x i32> [ zeroinitializer, %entry ], [ %lanes.next, %loop ]
  %lanes.next = add nsw <2 x i32> %lanes, <i32 1, i32 1>
  %pair = getelementptr i8, ptr %p, <2 x i32> %lanes
  %at = getelementptr i8, ptr %p, i64 %i
  call void (...) @use(ptr %at, float %real, <2 x ptr> %pair)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
