; Addresses that come round again, and arithmetic that may not be repeated.
; RUN: miniopt -loop-interchange %s | %valid | FileCheck %s
target triple = "i386-linux-gnu"

; Row 16384 is row 0 again.
; CHECK-LABEL: @skipped_and_wraps(
; CHECK-NOT: .nest
define void @skipped_and_wraps(ptr %p, i32 %n, i32 %m, float %x) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i32 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i32 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %low = and i32 %j, 16383
  %now = icmp eq i32 %low, 0
  br i1 %now, label %then, label %latch
then:
  %row = mul i32 %j, 262144
  %index = add i32 %row, %i
  %to = getelementptr inbounds i32, ptr %p, i32 %index
  %next = getelementptr inbounds i32, ptr %to, i32 1
  store i32 %j, ptr %to
  store i32 %i, ptr %next
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  br label %inner
after:
  %i.next = add nsw i32 %i, 1
  br label %outer
exit:
  ret void
}

; Its flags rule that out, but the premises go by the numbers alone.
; CHECK-LABEL: @skipped_in_bounds(
; CHECK-NOT: .nest
define void @skipped_in_bounds(ptr %p, i32 %n, i32 %m, float %x) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i32 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i32 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %low = and i32 %j, 16383
  %now = icmp eq i32 %low, 0
  br i1 %now, label %then, label %latch
then:
  %row = mul nsw i32 %j, 262144
  %index = add nsw i32 %row, %i
  %to = getelementptr inbounds i32, ptr %p, i32 %index
  %next = getelementptr inbounds i32, ptr %to, i32 1
  store i32 %j, ptr %to
  store i32 %i, ptr %next
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  br label %inner
after:
  %i.next = add nsw i32 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @never_skipped(
; CHECK-NOT: .nest
define void @never_skipped(ptr %p, i32 %n, i32 %m, float %x) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i32 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i32 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %row = mul i32 %j, 262144
  %index = add i32 %row, %i
  %to = getelementptr inbounds i32, ptr %p, i32 %index
  %next = getelementptr inbounds i32, ptr %to, i32 1
  store i32 %j, ptr %to
  store i32 %i, ptr %next
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  br label %inner
after:
  %i.next = add nsw i32 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @approximate(
; CHECK-NOT: .nest
define void @approximate(ptr %p, i32 %n, i32 %m, float %x) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  %y = fdiv arcp float %x, 3.0
  br label %inner
inner:
  %j = phi i32 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i32 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x float], ptr %p, i32 %j, i32 %i
  store float %y, ptr %to
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  br label %inner
after:
  %i.next = add nsw i32 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @exact(
; CHECK: outer.nest:
define void @exact(ptr %p, i32 %n, i32 %m, float %x) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  %y = fdiv nnan float %x, 3.0
  br label %inner
inner:
  %j = phi i32 [ 0, %before ], [ %j.next, %latch ]
  %j.more = icmp slt i32 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x float], ptr %p, i32 %j, i32 %i
  store float %y, ptr %to
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  br label %inner
after:
  %i.next = add nsw i32 %i, 1
  br label %outer
exit:
  ret void
}
