; RUN: miniopt -loop-interchange %s | %valid | FileCheck %s
; RUN: miniopt -loop-interchange --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=SAYS --implicit-check-not='in @'
; RUN: miniopt -loop-interchange --subset=lab %s | not grep -F .nest
target triple = "x86_64-linux-gnu"
declare void @effect()
declare void @once() noduplicate memory(none) nounwind willreturn

; Beyond 64 rounds, a column would run into the next row.
; SAYS: is interchanged with what is inside [loop-interchange in @columns]
; CHECK-LABEL: @columns(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 64
; CHECK: [[J:%j.nest]] = phi
; CHECK: [[I:%i.nest]] = phi
; CHECK: getelementptr [64 x i32], ptr %p, i64 [[J]], i64 [[I]]
; CHECK: {{^}}outer:
define void @columns(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a pragma says how to optimize it [loop-interchange in @only_what_is_asked]
define void @only_what_is_asked(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer, !llvm.loop !0
exit:
  ret void
}

; SAYS-COUNT-2: it cannot be copied [loop-interchange in @cannot_be_copied]
define void @cannot_be_copied(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  call void @once()
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The innermost loop may not end.
; SAYS-COUNT-3: a loop does not have its only test at the top [loop-interchange in @three_levels]
define void @three_levels(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m, i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  br label %deep
deep:
  br i1 %c, label %deep, label %latch
latch:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The inner loop cannot be given an exit of its own.
; SAYS: a loop does not have its only test at the top [loop-interchange in @inner_exit_is_shared]
define void @inner_exit_is_shared(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) personality ptr @effect {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  invoke void @effect() to label %called unwind label %handler
called:
  br label %inner
inner:
  %j = phi i64 [ 0, %called ], [ %j.next, %latch ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  invoke void @effect() to label %latch unwind label %handler
latch:
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
handler:
  %caught = landingpad i32 cleanup
  ret void
}

; Eight bits leave no room for the steps of a tile.
; SAYS: a loop does not count between linear bounds [loop-interchange in @narrow_counter]
define void @narrow_counter(ptr noalias %p, ptr noalias %q, i8 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i8 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [256 x i32], ptr %p, i64 %j, i8 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i8 %i, 1
  br label %outer
exit:
  ret void
}

;;; The counters

; SAYS-COUNT-2: a loop does not have its only test at the top [loop-interchange in @second_exit]
define void @second_exit(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m, i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  br i1 %c, label %after, label %latch
latch:
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a loop does not count between linear bounds [loop-interchange in @outer_not_counted]
define void @outer_not_counted(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp sgt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS-COUNT-2: a loop does not count between linear bounds [loop-interchange in @inner_not_counted]
define void @inner_not_counted(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp sgt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @leaves_when_true]
; CHECK-LABEL: @leaves_when_true(
; CHECK: icmp slt i64 %j.nest,
; CHECK: {{^}}outer:
define void @leaves_when_true(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.done = icmp sge i64 %j, %m
  br i1 %j.done, label %after, label %body
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @bound_on_the_left]
; CHECK-LABEL: @bound_on_the_left(
; CHECK: icmp slt i64 %j.nest,
; CHECK: {{^}}outer:
define void @bound_on_the_left(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp sgt i64 %m, %j
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: the bounds of a loop inside depend on it [loop-interchange in @outer_counter_on_the_left]
define void @outer_counter_on_the_left(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp sgt i64 %i, %j
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The header runs once more than the body.
; SAYS: more than arithmetic comes before a test [loop-interchange in @work_before_test]
define void @work_before_test(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  store i64 %i, ptr %q
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: more than arithmetic comes before a test [loop-interchange in @work_after_test]
define void @work_after_test(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  store i64 %i, ptr %q
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @test_is_used]
; CHECK-LABEL: @test_is_used(
; CHECK: %j.more.nest = icmp slt i64 %j.nest, %m
; CHECK: {{^}}outer:
define void @test_is_used(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  %x = zext i1 %j.more to i32
  store i32 %x, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @step_subtracts]
; CHECK-LABEL: @step_subtracts(
; CHECK: add nsw i64 %j.nest, 1
; CHECK: {{^}}outer:
define void @step_subtracts(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = sub nsw i64 %j, -1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @two_steps]
; CHECK-LABEL: @two_steps(
; CHECK: add nsw i64 %j.nest, 2
; CHECK: {{^}}outer:
define void @two_steps(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %half = add nsw i64 %j, 1
  %j.next = add nsw i64 %half, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @step_is_computed]
; CHECK-LABEL: @step_is_computed(
; CHECK: add nsw i64 %j.nest, 1
; CHECK: {{^}}outer:
define void @step_is_computed(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %one = add nsw i64 0, 1
  %j.next = add nsw i64 %j, %one
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: the bounds of a loop inside depend on it [loop-interchange in @start_moves]
define void @start_moves(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ %i, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: the bounds of a loop inside depend on it [loop-interchange in @bound_moves]
define void @bound_moves(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %i
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

;;; The gathered value

; The place will hold several values in turn, so it is no longer invariant.
; SAYS: is distributed, so that it can be interchanged [loop-interchange in @gathers]
; SAYS: is interchanged with what is inside [loop-interchange in @gathers]
; CHECK-LABEL: @gathers(
; CHECK: store i32 0, ptr %{{[a-z.0-9]*$}}
; CHECK: [[SO_FAR:%.*]] = load i32, ptr [[TO:%to.*]]
; CHECK: %sum.nest = add i32 [[SO_FAR]], %x.nest
; CHECK: store i32 %sum.nest, ptr [[TO]]{{$}}
; CHECK: {{^}}outer:
define void @gathers(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to, !invariant.group !2
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a value is carried from round to round [loop-interchange in @two_gathered]
define void @two_gathered(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %last = phi i32 [ 0, %before ], [ %x, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is distributed, so that it can be interchanged [loop-interchange in @gathers_from_moving_start]
; SAYS: is interchanged with what is inside [loop-interchange in @gathers_from_moving_start]
; CHECK-LABEL: @gathers_from_moving_start(
; CHECK: store i32 %first.nest, ptr %to.nest
; CHECK: %j.nest = phi
; CHECK: {{^}}outer:
define void @gathers_from_moving_start(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  %first = trunc i64 %i to i32
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ %first, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a value is carried from round to round [loop-interchange in @never_stored]
define void @never_stored(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is distributed, so that it can be interchanged [loop-interchange in @stored_twice]
; SAYS: is interchanged with what is inside [loop-interchange in @stored_twice]
; CHECK-LABEL: @stored_twice(
; CHECK: store i32 %sum.nest,
; CHECK: [[SUM:%.*]] = load i32, ptr %to.nest
; CHECK: store i32 [[SUM]], ptr %r
; CHECK: {{^}}outer:
define void @stored_twice(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m, ptr noalias %r) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  store i32 %s, ptr %r
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: it has a call, or another effect [loop-interchange in @stored_volatile]
define void @stored_volatile(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store volatile i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a value is carried from round to round [loop-interchange in @stored_through]
define void @stored_through(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi ptr [ %q, %before ], [ %to, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  store i32 0, ptr %s
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; In the original, this load sees nothing of the sum until it is complete.
; SAYS: that may change the order of two accesses to one place [loop-interchange in @partial_result_is_read]
define void @partial_result_is_read(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  %to = getelementptr i32, ptr %p, i64 %i
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %seen = load i32, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @results_share_a_place]
define void @results_share_a_place(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  store i32 %s, ptr %p
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

;;; What stands between them, and inside

; SAYS: a counter is used after its loop [loop-interchange in @counter_used_after]
define i64 @counter_used_after(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret i64 %i
}

; SAYS: a value is carried from round to round [loop-interchange in @second_outer_phi]
define void @second_outer_phi(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %k = phi i64 [ 0, %entry ], [ %i, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is distributed, so that it can be interchanged [loop-interchange in @store_between]
; SAYS: is interchanged with what is inside [loop-interchange in @store_between]
; CHECK-LABEL: @store_between(
; CHECK: store i64 %i.nest, ptr %q
; CHECK: %j.nest = phi
; CHECK: {{^}}outer:
define void @store_between(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  store i64 %i, ptr %q
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; It could choose another value in each inner round.
; SAYS: a value passes from one part of its body to another [loop-interchange in @freeze_between]
define void @freeze_between(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  %x = freeze i32 poison
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 %x, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS-COUNT-2: a counter is used after its loop [loop-interchange in @inner_counter_used_between]
define void @inner_counter_used_between(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %x = add i64 %j, 1
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS-COUNT-2: a loop inside runs only under a condition [loop-interchange in @endless_cycle]
define void @endless_cycle(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m, i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %b, label %latch
b:
  br label %a
latch:
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS-COUNT-2: it has a call, or another effect [loop-interchange in @call_inside]
define void @call_inside(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  call void @effect()
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS-COUNT-2: it has a call, or another effect [loop-interchange in @volatile_inside]
define void @volatile_inside(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store volatile i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

;;; The gain

define void @rows(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %i, i64 %j
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: a loop is too short [loop-interchange in @few_outer_rounds]
define void @few_outer_rounds(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 4
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

;;; Dependences

; SAYS: is interchanged with what is inside [loop-interchange in @row_above]
; CHECK-LABEL: @row_above(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 64
; CHECK: {{^}}outer:
define void @row_above(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 -256
  %y = load i32, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @diagonal]
define void @diagonal(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 252
  %y = load i32, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The arrays are compared before the nest.
; SAYS: is interchanged with what is inside [loop-interchange in @may_overlap]
; CHECK-LABEL: @may_overlap(
; CHECK: icmp ule ptr
; CHECK: or i1
; CHECK: {{^}}outer:
define void @may_overlap(ptr %p, ptr %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @column_is_loaded]
define void @column_is_loaded(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %base = getelementptr i32, ptr %p, i32 %x0
  %to = getelementptr [64 x i32], ptr %base, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; Its size is only the least that it may be.
; SAYS: that may change the order of two accesses to one place [loop-interchange in @scalable_store]
define void @scalable_store(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %row = getelementptr [1024 x i8], ptr %p, i64 %j
  %to = getelementptr [16 x i8], ptr %row, i64 %i
  store <vscale x 4 x i32> zeroinitializer, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @scalable_load]
define void @scalable_load(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 0
  %y = load <vscale x 1 x i32>, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; A row has `n` elements, and the inner loop must stay within it.
; SAYS: is interchanged with what is inside [loop-interchange in @outer_stride_unknown]
; CHECK-LABEL: @outer_stride_unknown(
; CHECK: mul i64 {{.*}}, -64
; CHECK: add i64 {{.*}}, 63
; CHECK: {{^}}outer:
define void @outer_stride_unknown(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %column = mul i64 %i, %n
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %column
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; A row has `64 * n` elements, of which the outer loop takes only `n`.
; SAYS: is interchanged with what is inside [loop-interchange in @inner_stride_unknown]
define void @inner_stride_unknown(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = mul i64 %j, %n
  %to = getelementptr [64 x i32], ptr %p, i64 %row, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The wider access reaches the next row one round sooner.
; SAYS: is interchanged with what is inside [loop-interchange in @two_sizes]
; CHECK-LABEL: @two_sizes(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 63
; CHECK: {{^}}outer:
define void @two_sizes(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 0
  %y = load i64, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; A store of no bytes walks neither along memory nor across it.
define void @no_size(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m, i64 %k) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %p1 = getelementptr i8, ptr %p, i64 %n
  %p2 = getelementptr i8, ptr %p1, i64 %m
  %p3 = getelementptr i8, ptr %p2, i64 %k
  %row = getelementptr [256 x i8], ptr %p3, i64 %j
  %to = getelementptr [4 x i8], ptr %row, i64 %i
  store {} zeroinitializer, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; So large a stride wraps round the address space, unless the bounds are small.
; SAYS: is interchanged with what is inside [loop-interchange in @huge_rows]
; CHECK-LABEL: @huge_rows(
; CHECK: icmp ult i64 {{.*}}, 1073741824
; CHECK: icmp ult i64 {{.*}}, 1073741824
; CHECK: {{^}}outer:
define void @huge_rows(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = getelementptr [2147483648 x i8], ptr %p, i64 %j
  %to = getelementptr [4 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; Only those of one row do, and they keep their order.
; SAYS: is interchanged with what is inside [loop-interchange in @elements_overlap]
; CHECK-LABEL: @elements_overlap(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 127
; CHECK: {{^}}outer:
define void @elements_overlap(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = getelementptr [256 x i8], ptr %p, i64 %j
  %to = getelementptr [2 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @one_place]
define void @one_place(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  store i32 %x0, ptr %p
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; Its stores keep their order.
; SAYS: is interchanged with what is inside [loop-interchange in @one_place_for_each_column]
define void @one_place_for_each_column(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %row = getelementptr [0 x i8], ptr %p, i64 %j
  %to = getelementptr [4 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @place_of_next_column]
define void @place_of_next_column(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x0 = load i32, ptr %from
  %x1 = load i32, ptr %from
  %x2 = load i32, ptr %from
  %row = getelementptr [0 x i8], ptr %p, i64 %j
  %to = getelementptr [4 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 4
  %y = load i32, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @rows_end_within_an_element]
; CHECK-LABEL: @rows_end_within_an_element(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 33
; CHECK: {{^}}outer:
define void @rows_end_within_an_element(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = getelementptr [260 x i8], ptr %p, i64 %j
  %to = getelementptr [8 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @gap_within_an_element]
; CHECK-LABEL: @gap_within_an_element(
; CHECK: [[MINUS_N:%.*]] = mul i64 %{{.*}}, -1
; CHECK: add i64 [[MINUS_N]], 64
; CHECK: {{^}}outer:
define void @gap_within_an_element(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = getelementptr [768 x i8], ptr %p, i64 %j
  %to = getelementptr [12 x i8], ptr %row, i64 %i
  store i32 1, ptr %to
  %near = getelementptr i8, ptr %to, i64 4
  %y = load i32, ptr %near
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: that may change the order of two accesses to one place [loop-interchange in @more_rounds_than_columns]
define void @more_rounds_than_columns(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 65
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; SAYS: is interchanged with what is inside [loop-interchange in @as_many_rounds_as_columns]
define void @as_many_rounds_as_columns(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.disable_nonforced"}
!2 = !{}
