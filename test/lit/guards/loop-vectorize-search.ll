; RUN: miniopt -loop-vectorize --vector-bits=64 --pass-remarks=vectorize -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=skips
; Loops that look like a search, and whose rounds must not be skipped.
target triple = "x86_64-linux-gnu"
@table = global [800 x i8] zeroinitializer, align 16
@bytes = global [800 x i8] zeroinitializer, align 1
declare float @llvm.sin.f32(float)

; CHECK: remark: this search skips 2 rounds at a time {{.*}} @plain]
define i64 @plain(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @one_lane(i64 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i64, ptr @table, i64 %i
  %x = load i64, ptr %at
  %hit = icmp eq i64 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @odd_width(i4 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i4, ptr @table, i64 %i
  %x = load i4, ptr %at
  %hit = icmp eq i4 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @no_vector_form(float %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr float, ptr @table, i64 %i
  %x = load float, ptr %at
  %sine = call float @llvm.sin.f32(float %x)
  %hit = fcmp ogt float %sine, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @tests_no_load(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %wanted, 0
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i32 @sums(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %total = add i32 %sum, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %sum
}

define i32 @unknown_step(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %total = add i32 %sum, %wanted
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %sum
}

define i64 @unknown_rounds(i32 %wanted, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @forbidden(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret i64 %i
}

define i64 @header_does_not_leave(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %latch, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @second_test_leaves(i32 %wanted, i1 %stops) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %second, label %latch
second:
  br i1 %stops, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @misaligned_variable(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @bytes, i64 %i
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @misaligned_start(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %element = getelementptr i32, ptr @table, i64 %i
  %at = getelementptr i8, ptr %element, i64 2
  %x = load i32, ptr %at
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

define i64 @misaligned_step(i32 %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr @table, i64 %i
  %x = load i32, ptr %at, align 8
  %hit = icmp eq i32 %x, %wanted
  br i1 %hit, label %exit, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 false}
