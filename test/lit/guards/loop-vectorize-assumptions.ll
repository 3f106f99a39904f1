; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; What loop-vectorize takes from promises, and what it tests before the loop.
target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @all_in_the_group(
; CHECK-NOT: ptrtoint
; CHECK: store <4 x i32>
define void @all_in_the_group(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from, !llvm.access.group !3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to, !llvm.access.group !5
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; CHECK-LABEL: @one_in_no_group(
; CHECK: ptrtoint
; CHECK: store <4 x i32>
define void @one_in_no_group(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from, !llvm.access.group !3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; CHECK-LABEL: @one_in_another_group(
; CHECK: ptrtoint
; CHECK: store <4 x i32>
define void @one_in_another_group(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from, !llvm.access.group !3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to, !llvm.access.group !4
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; The load would move out of its round, of which the promise says nothing.
; CHECK-LABEL: @promised_but_uniform(
; CHECK: ptrtoint
; CHECK: store <4 x i32>
define void @promised_but_uniform(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to, !llvm.access.group !3
  %x = load i32, ptr %q, !llvm.access.group !3
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; A sanitizer would see the gaps being read.
; CHECK-LABEL: @sanitized_gaps(
; CHECK-NOT: load <
; CHECK: store <4 x i32>
define void @sanitized_gaps(ptr noalias %p, ptr noalias %q, i64 %n) sanitize_address {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [2 x i32], ptr %q, i64 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; A stride that is also the count is the length of a row, and hardly 1.
; CHECK-LABEL: @down_a_column(
; CHECK-NOT: icmp eq i64 %n, 1
; CHECK-NOT: load <
; CHECK: store <4 x i32>
define void @down_a_column(ptr noalias %p, ptr noalias %q, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %n
  %from = getelementptr i32, ptr %q, i64 %row
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; Branching on an undefined stride would be undefined behaviour.
; CHECK-LABEL: @stride_is_frozen(
; CHECK: [[STRIDE:%.*]] = freeze i64 %step
; CHECK: icmp eq i64 [[STRIDE]], 1
; CHECK: load <4 x i32>
define void @stride_is_frozen(ptr noalias %p, ptr noalias %q, i64 %n, i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %row = mul i64 %i, %step
  %from = getelementptr i32, ptr %q, i64 %row
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; The lowest index of a signed one is -2^31.
; CHECK-LABEL: @signed_index(
; CHECK: add i64 {{.*}}, 2147483648
; CHECK: icmp ult i64 {{.*}}, 4294967296
; CHECK: load <4 x i32>
define void @signed_index(ptr noalias %p, ptr noalias %q, i64 %n, i32 %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ %first, %entry ], [ %later, %loop ]
  %later = add i32 %j, 1
  %from = getelementptr i32, ptr %q, i32 %j
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; The store changes half of the element that is loaded.
; CHECK-LABEL: @writes_back_askew(
; CHECK: icmp ule
; CHECK: store <4 x i32>
define void @writes_back_askew(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %p, i64 6
  %x = load i32, ptr %from, align 2
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; One test serves both loads, so it asks for 4 bytes more than the 15 of one.
; CHECK-LABEL: @shared_test(
; CHECK: icmp uge i64 {{.*}}, 19
; CHECK: store <4 x i32>
define void @shared_test(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %x = load i32, ptr %from
  %beside = getelementptr i32, ptr %from, i64 1
  %y = load i32, ptr %beside
  %sum = add i32 %x, %y
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %sum, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1, !{!"llvm.loop.interleave.count", i32 1}}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
!2 = distinct !{!2, !1, !{!"llvm.loop.parallel_accesses", !3}}
!3 = distinct !{}
!4 = distinct !{}
!5 = !{!4, !3}
