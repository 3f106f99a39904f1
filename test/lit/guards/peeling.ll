; A round is peeled off only for a load that licm cannot hoist, and that a later check may need.
; RUN: miniopt -loop-unroll-full %s | %valid | FileCheck %s
declare void @may_not_return() memory(none)
@limit = global i64 0

; CHECK-LABEL: @between_checks(
; CHECK: %length.copy = load
define void @between_checks(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  %length = load i64, ptr %p
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @before_all_checks(
; CHECK-NOT: .copy
; CHECK: ret void
define void @before_all_checks(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %length = load i64, ptr %p
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @only_one_check(
; CHECK-NOT: .copy
; CHECK: ret void
define void @only_one_check(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @may_not_return()
  br label %middle
middle:
  %length = load i64, ptr %p
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @cannot_fault(
; CHECK-NOT: .copy
; CHECK: ret void
define void @cannot_fault(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  %length = load i64, ptr @limit
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @address_moves(
; CHECK-NOT: .copy
; CHECK: ret void
define void @address_moves(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  %at = getelementptr i64, ptr %p, i64 %i
  %length = load i64, ptr %at
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @is_atomic(
; CHECK-NOT: .copy
; CHECK: ret void
define void @is_atomic(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  %length = load atomic i64, ptr %p unordered, align 8
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @is_a_store(
; CHECK-NOT: .copy
; CHECK: ret void
define void @is_a_store(i64 %n, i64 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = icmp ult i64 %i, %m
  br i1 %first, label %middle, label %end
middle:
  store i64 %i, ptr %p
  %length = sub i64 %n, %m
  %second = icmp ult i64 %i, %length
  br i1 %second, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
