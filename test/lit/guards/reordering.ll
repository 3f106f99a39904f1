; RUN: miniopt -loop-vectorize -slp-vectorizer -loop-interchange %s | %valid | FileCheck %s
; What the passes that change the order of accesses may conclude from types and addresses, and may repeat.
target triple = "x86_64-pc-linux-gnu"

; A load does not read a store of another type.
; CHECK-LABEL: @load_moves_up(
; CHECK-NOT: ptrtoint
; CHECK: <4 x
define void @load_moves_up(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %to = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %from, !tbaa !4
  store i32 %v, ptr %to, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; A store may give a new type to what an earlier round still has to load.
; CHECK-LABEL: @store_moves_up(
; CHECK: ptrtoint
; CHECK: <4 x
define i32 @store_moves_up(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to, !tbaa !3
  %v = load i32, ptr %from, !tbaa !4
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret i32 %v
}

; Or to what it has stored.
; CHECK-LABEL: @two_stores(
; CHECK: ptrtoint
; CHECK: <4 x
define void @two_stores(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to, !tbaa !3
  store i32 1, ptr %from, !tbaa !4
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; Such a stride is not to be trusted.
; CHECK-LABEL: @stride_may_wrap(
; CHECK-NOT: loop.vector
; CHECK: ret
define void @stride_may_wrap(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %far = mul i64 %i, 1073741824
  %to = getelementptr i32, ptr %p, i64 %far
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; Nor this one.
; CHECK-LABEL: @stride_may_wrap_down(
; CHECK-NOT: loop.vector
; CHECK: ret
define void @stride_may_wrap_down(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %far = mul i64 %i, -1073741824
  %to = getelementptr i32, ptr %p, i64 %far
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; Its formula cannot be written.
; CHECK-LABEL: @last_address_has_too_many_terms(
; CHECK-NOT: loop.vector
; CHECK: ret
define ptr @last_address_has_too_many_terms(i64 %n, ptr %p, ptr %q, i64 %x, i64 %y, i64 %z) {
entry:
  %step1 = add i64 %n, %x
  %step2 = add i64 %step1, %y
  %step3 = add i64 %step2, %z
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %q, %entry ], [ %on, %loop ]
  %on = getelementptr i8, ptr %at, i64 %step3
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret ptr %at
}

; The float may reuse the memory that the loads have read.
; CHECK-LABEL: @load_moves_down(
; CHECK-NOT: load <4
; CHECK: ret void
define void @load_moves_down(ptr noalias %p, ptr %other, ptr %q) {
  %from0 = getelementptr i32, ptr %q, i64 0
  %v0 = load i32, ptr %from0, !tbaa !3
  %from1 = getelementptr i32, ptr %q, i64 1
  %v1 = load i32, ptr %from1, !tbaa !3
  %from2 = getelementptr i32, ptr %q, i64 2
  %v2 = load i32, ptr %from2, !tbaa !3
  store float 0.0, ptr %other, !tbaa !4
  %from3 = getelementptr i32, ptr %q, i64 3
  %v3 = load i32, ptr %from3, !tbaa !3
  %to0 = getelementptr i32, ptr %p, i64 0
  store i32 %v0, ptr %to0
  %to1 = getelementptr i32, ptr %p, i64 1
  store i32 %v1, ptr %to1
  %to2 = getelementptr i32, ptr %p, i64 2
  store i32 %v2, ptr %to2
  %to3 = getelementptr i32, ptr %p, i64 3
  store i32 %v3, ptr %to3
  ret void
}

; The vector takes the place of all four.
; CHECK-LABEL: @freeze_is_replaced(
; CHECK: freeze <4 x i32>
define void @freeze_is_replaced(ptr %p, ptr %q) {
  %from0 = getelementptr i32, ptr %q, i64 0
  %v0 = load i32, ptr %from0
  %frozen0 = freeze i32 %v0
  %from1 = getelementptr i32, ptr %q, i64 1
  %v1 = load i32, ptr %from1
  %frozen1 = freeze i32 %v1
  %from2 = getelementptr i32, ptr %q, i64 2
  %v2 = load i32, ptr %from2
  %frozen2 = freeze i32 %v2
  %from3 = getelementptr i32, ptr %q, i64 3
  %v3 = load i32, ptr %from3
  %frozen3 = freeze i32 %v3
  %to0 = getelementptr i32, ptr %p, i64 0
  store i32 %frozen0, ptr %to0
  %to1 = getelementptr i32, ptr %p, i64 1
  store i32 %frozen1, ptr %to1
  %to2 = getelementptr i32, ptr %p, i64 2
  store i32 %frozen2, ptr %to2
  %to3 = getelementptr i32, ptr %p, i64 3
  store i32 %frozen3, ptr %to3
  ret void
}

; A second freeze could choose another value than is returned.
; CHECK-LABEL: @freeze_stays(
; CHECK-NOT: freeze <4
; CHECK: ret i32
define i32 @freeze_stays(ptr %p, ptr %q) {
  %from0 = getelementptr i32, ptr %q, i64 0
  %v0 = load i32, ptr %from0
  %frozen0 = freeze i32 %v0
  %early = add i32 %frozen0, 1
  %from1 = getelementptr i32, ptr %q, i64 1
  %v1 = load i32, ptr %from1
  %frozen1 = freeze i32 %v1
  %from2 = getelementptr i32, ptr %q, i64 2
  %v2 = load i32, ptr %from2
  %frozen2 = freeze i32 %v2
  %from3 = getelementptr i32, ptr %q, i64 3
  %v3 = load i32, ptr %from3
  %frozen3 = freeze i32 %v3
  %to0 = getelementptr i32, ptr %p, i64 0
  store i32 %frozen0, ptr %to0
  %to1 = getelementptr i32, ptr %p, i64 1
  store i32 %frozen1, ptr %to1
  %to2 = getelementptr i32, ptr %p, i64 2
  store i32 %frozen2, ptr %to2
  %to3 = getelementptr i32, ptr %p, i64 3
  store i32 %frozen3, ptr %to3
  ret i32 %early
}

; Each column gets one value.
; CHECK-LABEL: @freeze_between(
; CHECK: outer:
; CHECK-NEXT: %i = phi
define void @freeze_between(i32 %a, ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %columns = icmp slt i64 %i, 63
  br i1 %columns, label %between, label %end
between:
  %v = freeze i32 %a
  br label %inner
inner:
  %j = phi i64 [ 0, %between ], [ %j.next, %body ]
  %rows = icmp slt i64 %j, 64
  br i1 %rows, label %body, label %latch
body:
  %at = getelementptr inbounds [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 %v, ptr %at
  %j.next = add nsw i64 %j, 1
  br label %inner
latch:
  %i.next = add nsw i64 %i, 1
  br label %outer
end:
  ret void
}

; The stores may give a new type to what is still to be loaded.
; CHECK-LABEL: @nest_of_two_types(
; CHECK: icmp ule ptr
; CHECK: label %outer.nest, label %outer
define void @nest_of_two_types(ptr %p, ptr %q) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %columns = icmp slt i64 %i, 63
  br i1 %columns, label %between, label %end
between:
  br label %inner
inner:
  %j = phi i64 [ 0, %between ], [ %j.next, %body ]
  %rows = icmp slt i64 %j, 64
  br i1 %rows, label %body, label %latch
body:
  %at = getelementptr inbounds [64 x i32], ptr %p, i64 %j, i64 %i
  %from = getelementptr inbounds [64 x i32], ptr %q, i64 %j, i64 %i
  %v = load i32, ptr %from, !tbaa !4
  store i32 %v, ptr %at, !tbaa !3
  %j.next = add nsw i64 %j, 1
  br label %inner
latch:
  %i.next = add nsw i64 %i, 1
  br label %outer
end:
  ret void
}

; The rows are independent, but the columns, which would become the inner loop, are not.
; CHECK-LABEL: @parallel_rows(
; CHECK-NOT: .nest
; CHECK: ret void
define void @parallel_rows(ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %columns = icmp slt i64 %i, 63
  br i1 %columns, label %between, label %end
between:
  br label %inner
inner:
  %j = phi i64 [ 0, %between ], [ %j.next, %body ]
  %rows = icmp slt i64 %j, 64
  br i1 %rows, label %body, label %latch
body:
  %at = getelementptr inbounds [64 x i32], ptr %p, i64 %j, i64 %i
  %v = load i32, ptr %at, !llvm.access.group !7
  %right = getelementptr inbounds i32, ptr %at, i64 1
  store i32 %v, ptr %right, !llvm.access.group !7
  %j.next = add nsw i64 %j, 1
  br label %inner, !llvm.loop !6
latch:
  %i.next = add nsw i64 %i, 1
  br label %outer
end:
  ret void
}

; No distance is a multiple of no bytes.
; CHECK-LABEL: @no_size(
; CHECK: outer:
; CHECK-NEXT: %i = phi
define void @no_size(ptr %p, i64 %x, i64 %y, i64 %z) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %columns = icmp slt i64 %i, 63
  br i1 %columns, label %between, label %end
between:
  br label %inner
inner:
  %j = phi i64 [ 0, %between ], [ %j.next, %body ]
  %rows = icmp slt i64 %j, 64
  br i1 %rows, label %body, label %latch
body:
  %at = getelementptr inbounds [64 x i32], ptr %p, i64 %j, i64 %i
  %one = getelementptr i8, ptr %at, i64 %x
  %two = getelementptr i8, ptr %one, i64 %y
  %three = getelementptr i8, ptr %two, i64 %z
  store {} zeroinitializer, ptr %three
  %j.next = add nsw i64 %j, 1
  br label %inner
latch:
  %i.next = add nsw i64 %i, 1
  br label %outer
end:
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.interleave.count", i32 1}}
!6 = distinct !{!6, !{!"llvm.loop.parallel_accesses", !7}}
!7 = distinct !{}
