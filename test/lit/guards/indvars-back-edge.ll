; RUN: miniopt -indvars %s | %valid | FileCheck %s
declare void @use(i8)
@seen = global i128 0

; CHECK-LABEL: @inclusive(
; CHECK: add nuw i8 %i, 1
; CHECK-NEXT: br i1 %first,
define i8 @inclusive(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %step = zext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp ule i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @downwards(
; CHECK: add nsw i8 %i, -1
; CHECK-NEXT: br i1 %first,
define i8 @downwards(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp slt i8 %n, %i
  %less = add i8 %i, -1
  %next = select i1 %first, i8 %less, i8 %i
  %second = icmp sge i8 %next, %n
  %more = and i1 %first, %second
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @unsigned_downwards(
; CHECK: add i8 %i, -1
; CHECK-NEXT: br i1 %first,
define i8 @unsigned_downwards(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ugt i8 %i, %n
  %step = sext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp uge i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @no_room(
; CHECK: add i8 %i, %step
; CHECK: br i1 %more,
define i8 @no_room(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ule i8 %i, %n
  %step = zext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp ule i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @strict_again(
; CHECK: br i1 %more,
define i8 @strict_again(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %step = zext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp ult i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @other_sign(
; CHECK: br i1 %more,
define i8 @other_sign(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %step = zext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp sle i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @other_way(
; CHECK: add i8 %i, %step
; CHECK: br i1 %more,
define i8 @other_way(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %step = sext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp ule i8 %next, %n
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @other_bound(
; CHECK: br i1 %more,
define i8 @other_bound(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %step = zext i1 %first to i8
  %next = add i8 %i, %step
  %second = icmp ule i8 %next, %from
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @other_condition(
; CHECK: add i8 %i, %step
define i8 @other_condition(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ult i8 %i, %n
  %odd = trunc i8 %i to i1
  %step = zext i1 %odd to i8
  %next = add i8 %i, %step
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @step_after_test(
; CHECK: add nuw i8 %i, 1
define i8 @step_after_test(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ult i8 %i, %n
  %next = add i8 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; In the last round it may wrap.
; CHECK-LABEL: @step_is_seen(
; CHECK: add i8 %i, 1
define i8 @step_is_seen(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ult i8 %i, %n
  %next = add i8 %i, 1
  call void @use(i8 %next)
  br i1 %more, label %loop, label %end
end:
  ret i8 %i
}

; CHECK-LABEL: @stays_if_false(
; CHECK: add i8 %i, %step
define i8 @stays_if_false(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %ends = icmp uge i8 %i, %n
  %step = zext i1 %ends to i8
  %next = add i8 %i, %step
  br i1 %ends, label %end, label %loop
end:
  ret i8 %i
}

; CHECK-LABEL: @unequal(
; CHECK: %next = add i8 %i, 1
define void @unequal(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ne i8 %i, %n
  %next = add i8 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @one_bit(
; CHECK: %next = add i1 %i, true
define void @one_bit(i1 %from, i1 %n) {
entry:
  br label %loop
loop:
  %i = phi i1 [ %from, %entry ], [ %next, %loop ]
  store volatile i1 %i, ptr @seen
  %more = icmp slt i1 %i, %n
  %next = add i1 %i, true
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @steps_from_another(
; CHECK: %next = add i8 %from, %step
define void @steps_from_another(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ult i8 %i, %n
  %step = zext i1 %more to i8
  %next = add i8 %from, %step
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @second_is_no_compare(
; CHECK: br i1 %more,
define void @second_is_no_compare(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ult i8 %i, %n
  %next = add i8 %i, 1
  %second = trunc i8 %next to i1
  %more = and i1 %first, %second
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @other_bound_downwards(
; CHECK: br i1 %more,
define void @other_bound_downwards(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ugt i8 %i, %n
  %next = add i8 %i, -1
  %second = icmp uge i8 %next, %from
  %more = and i1 %first, %second
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @two_steps_downwards(
; CHECK: br i1 %more,
define void @two_steps_downwards(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %first = icmp ugt i8 %i, %n
  %next = add i8 %i, -2
  %second = icmp uge i8 %next, %n
  %more = and i1 %first, %second
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @bound_is_a_phi(
; CHECK: add nuw i8 %i, 1
define void @bound_is_a_phi(i8 %from, i8 %n) {
entry:
  br label %before
before:
  %bound = phi i8 [ %n, %entry ]
  br label %loop
loop:
  %i = phi i8 [ %from, %before ], [ %next, %loop ]
  call void @use(i8 %i)
  %more = icmp ult i8 %i, %bound
  %next = add i8 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ends_on_a_constant(
; CHECK: %i.next = add nuw i8 %i, 1
define void @ends_on_a_constant(i8 %from, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %loop ]
  call void @use(i8 %i)
  %ends = icmp uge i8 %i, %n
  %up = add i8 %i, 1
  %next = select i1 %ends, i8 0, i8 %up
  br i1 %ends, label %end, label %loop
end:
  ret void
}

; The test belongs to a cycle with two ways in, and the back edge is taken where it fails.
; CHECK-LABEL: @latch_does_not_leave(
; CHECK: %next = add i8 %i, 1
define void @latch_does_not_leave(i8 %from, i8 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %from, %entry ], [ %next, %latch ]
  %next = add i8 %i, 1
  br i1 %c, label %again, label %latch
again:
  call void @use(i8 %i)
  br label %latch
latch:
  %below = icmp ult i8 %i, %n
  br i1 %below, label %again, label %loop
}
