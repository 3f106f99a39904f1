; The tests that indvars may not decide, and the counters that it may not mark.
; RUN: miniopt -indvars %s | %valid | FileCheck %s
target datalayout = "e-i64:64"
declare void @use(...)

; CHECK-LABEL: @any_step(
; CHECK: br i1 %passes,
define void @any_step(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp sge i64 %i, 0
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, %n
  %more = icmp ne i64 %next, 99
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @uncounted(
; CHECK: br i1 %passes,
define void @uncounted(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp slt i64 %i, 99
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = load i1, ptr %p
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @count_has_its_top_bit_set(
; CHECK: br i1 %passes,
define void @count_has_its_top_bit_set() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, 99
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, -1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; With n = 5, only the check ends the loop.
; CHECK-LABEL: @steps_over_the_bound(
; CHECK: br i1 %passes,
define void @steps_over_the_bound(i64 %n) {
entry:
  %enters = icmp uge i64 %n, 4
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %passes = icmp ult i64 %i, %n
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nuw i64 %i, 1
  %j.next = add nsw i64 %j, 4
  %more = icmp ne i64 %j.next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @reaches_the_bound(
; CHECK: br i1 %passes,
define void @reaches_the_bound(i64 %n) {
entry:
  %enters = icmp sgt i64 %n, 0
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp slt i64 %i, %n
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp sle i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @may_start_past_the_bound(
; CHECK: br i1 %passes,
define void @may_start_past_the_bound(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp slt i64 %i, %n
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @equality(
; CHECK: br i1 %passes,
define void @equality(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp eq i64 0, %i
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An array may lie across the middle of the address space.
; CHECK-LABEL: @signed_addresses(
; CHECK: br i1 %passes,
define void @signed_addresses(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %passes = icmp sge ptr %at, %p
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @guard_is_signed(
; CHECK: br i1 true,
define void @guard_is_signed(i64 %n) {
entry:
  %enters = icmp sgt i64 %n, 0
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %latch ]
  %index = add i64 %i, -1
  %passes = icmp ult i64 %index, %n
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add i64 %i, -1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @length_is_not_negative(
; CHECK: br i1 true,
define void @length_is_not_negative(i64 %n) {
entry:
  %half = lshr i64 %n, 1
  %enters = icmp ne i64 %half, 0
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [ %half, %entry ], [ %next, %latch ]
  %index = add i64 %i, -1
  %passes = icmp ult i64 %index, %half
  br i1 %passes, label %latch, label %end
latch:
  call void (...) @use(i64 %i)
  %next = add i64 %i, -1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Its test belongs to a cycle with two ways in, and counts no rounds.
; CHECK-LABEL: @latch_does_not_leave(
; CHECK: br i1 %passes,
define void @latch_does_not_leave(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp sge i64 %i, 0
  br i1 %passes, label %body, label %end
body:
  br i1 %c, label %again, label %latch
again:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, -1
  %stays = icmp ne i64 %i, 0
  br i1 %stays, label %again, label %loop
end:
  ret void
}

; CHECK-LABEL: @tests_a_phi_from_before(
; CHECK: %other = add i8 %first, 1
define void @tests_a_phi_from_before() {
entry:
  br label %before
before:
  %first = phi i8 [ 0, %entry ]
  br label %loop
loop:
  %i = phi i8 [ 0, %before ], [ %next, %loop ]
  %next = add i8 %i, 1
  call void (...) @use(i8 %next)
  %other = add i8 %first, 1
  %more = icmp ne i8 %other, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @takes_another_step(
; CHECK: %next = add i8 %i, 1
define void @takes_another_step() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %far, %loop ]
  %next = add i8 %i, 1
  call void (...) @use(i8 %next)
  %far = add i8 %i, 3
  %more = icmp ne i8 %next, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @bound_moves(
; CHECK: %next = add i8 %i, 1
define void @bound_moves(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  call void (...) @use(i8 %next)
  %loaded = load i8, ptr %p
  %bound = add nuw i8 %loaded, 1
  %more = icmp ne i8 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @stays_above_the_bound(
; CHECK: %next = add i8 %i, 1
define void @stays_above_the_bound() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  call void (...) @use(i8 %next)
  %more = icmp uge i8 %next, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Only in its lowest 64 bits is the start below the bound.
; CHECK-LABEL: @too_wide(
; CHECK: %next = add i128 %i, 1
define void @too_wide() {
entry:
  br label %loop
loop:
  %i = phi i128 [ -18446744073709551616, %entry ], [ %next, %loop ]
  %next = add i128 %i, 1
  call void (...) @use(i128 %next)
  %more = icmp ne i128 %next, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The bound is poison, but the first call may not return.
; CHECK-LABEL: @first_step_wraps(
; CHECK: %next = add i8 %i, 1
define void @first_step_wraps(i8 %n) {
entry:
  %small = and i8 %n, 7
  %large = add nsw i8 %small, 127
  %bound = add nsw i8 %large, 1
  br label %loop
loop:
  %i = phi i8 [ 127, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  call void (...) @use(i8 %next)
  %more = icmp ne i8 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @step_is_tested_by_another_cycle(
; CHECK: %next = add i8 %i, 1
define void @step_is_tested_by_another_cycle(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %next = add i8 %i, 1
  br i1 %c, label %again, label %latch
again:
  call void (...) @use(i8 %next)
  br label %latch
latch:
  %differs = icmp ne i8 %next, 1
  br i1 %differs, label %again, label %loop
}

; It goes round once more than the distance says.
; CHECK-LABEL: @inclusive_count(
; CHECK: add i64 {{.*}}, 1
; CHECK: loop:
define i64 @inclusive_count(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp sle i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}
