; RUN: miniopt '-print<scalar-evolution>' %s -o /dev/null 2>&1 | FileCheck %s
; RUN: miniopt -indvars %s | %valid | FileCheck %s --check-prefix=WRITTEN
target datalayout = "e-i64:64"
declare void @may_exit() memory(none)

; The bound leaves room for the last step.
; CHECK-LABEL: @room_above
; CHECK: rises by 4
define void @room_above(i8 %x) {
  %n = and i8 %x, -4
  br label %loop
loop:
  %i = phi i8 [ 1, %0 ], [ %next, %loop ]
  %next = add i8 %i, 4
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @no_room_above
; CHECK: unknown number
define void @no_room_above(i8 %x) {
  %n = and i8 %x, -4
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 4
  %more = icmp ule i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @room_below
; CHECK: falls by 2
define void @room_below(i8 %n) {
  br label %loop
loop:
  %i = phi i8 [ %n, %0 ], [ %next, %loop ]
  %next = add i8 %i, -2
  %more = icmp ugt i8 %next, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A clear sign is no room above a signed bound.
; CHECK-LABEL: @signed_bound
; CHECK: unknown number
define void @signed_bound(i8 %x) {
  %n = lshr i8 %x, 1
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp sle i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Room does not keep it from stepping over the bound.
; CHECK-LABEL: @unequal
; CHECK: unknown number
define void @unequal(i8 %x) {
  %n = lshr i8 %x, 1
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; If it wrapped, it would never end.
; CHECK-LABEL: @must_end
; CHECK: rises by 2
define void @must_end(i8 %n) mustprogress {
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ends_after_wrapping
; CHECK: unknown number
define void @ends_after_wrapping(i8 %n) mustprogress {
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ends_in_call
; CHECK: unknown number
define void @ends_in_call(i8 %n) mustprogress {
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  call void @may_exit()
  %next = add i8 %i, 2
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ends_elsewhere
; CHECK: leaves from %latch after an unknown number
define void @ends_elsewhere(i8 %n, i1 %stays) mustprogress {
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %latch ]
  br i1 %stays, label %latch, label %end
latch:
  %next = add i8 %i, 2
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; WRITTEN-LABEL: @whole_strides(
; WRITTEN-NOT: udiv
; WRITTEN: loop:
define i64 @whole_strides(ptr %a, i64 %n) {
  %last = getelementptr inbounds i32, ptr %a, i64 %n
  br label %loop
loop:
  %p = phi ptr [ %a, %0 ], [ %next, %loop ]
  %count = phi i64 [ 0, %0 ], [ %counted, %loop ]
  %counted = add i64 %count, 1
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %more = icmp ne ptr %next, %last
  br i1 %more, label %loop, label %end
end:
  ret i64 %counted
}

; `4 * n` may have wrapped.
; WRITTEN-LABEL: @wrapped_strides(
; WRITTEN: udiv
; WRITTEN: loop:
define i8 @wrapped_strides(i8 %n) mustprogress {
  %last = mul i8 %n, 4
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %count = phi i8 [ 0, %0 ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = add i8 %i, 4
  %more = icmp ne i8 %next, %last
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; A number that is positive as signed is so as unsigned.
; WRITTEN-LABEL: @signed_guard(
; WRITTEN-NOT: select
; WRITTEN: loop:
define i64 @signed_guard(i32 %n) {
  %wide = zext i32 %n to i64
  %enters = icmp sgt i32 %n, 0
  br i1 %enters, label %loop, label %none
loop:
  %i = phi i64 [ 0, %0 ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %wide
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
none:
  ret i64 0
}

; The first step wraps, and the call may end the program before the bound is found to be poison.
; WRITTEN-LABEL: @first_step(
; WRITTEN: %next = add i8 %i, 1
define void @first_step(i8 %x, ptr %use) {
  %most = add nuw i8 %x, -1
  %n = add nuw i8 %most, 1
  br label %loop
loop:
  %i = phi i8 [ -1, %0 ], [ %next, %loop ]
  %next = add i8 %i, 1
  call void %use(i8 %next)
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
