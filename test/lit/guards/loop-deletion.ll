; RUN: miniopt -loop-deletion %s | %valid | FileCheck %s
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @pure() memory(none) willreturn
declare i32 @personality(...)

; CHECK-LABEL: @assumes(
; CHECK-NOT: loop:
declare void @llvm.assume(i1)
define void @assumes(i8 %n) {
  br label %loop
loop:
  %i = phi i8 [ 0, %0 ], [ %next, %loop ]
  %next = add i8 %i, 1
  %small = icmp ult i8 %i, 99
  call void @llvm.assume(i1 %small)
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The lifetime ends in the round in which it starts.
; CHECK-LABEL: @lifetime_inside(
; CHECK-NOT: icmp
; CHECK: ret
define void @lifetime_inside(i1 %c, i64 %n) {
entry:
  %one = alloca i32
  %two = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.lifetime.start.p0(ptr %one)
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  call void @llvm.lifetime.end.p0(ptr %one)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %one lives on.
; CHECK-LABEL: @other_lifetime_ends(
; CHECK: loop:
; CHECK: br i1
define void @other_lifetime_ends(i64 %n) {
entry:
  %one = alloca i32
  %two = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(ptr %one)
  call void @llvm.lifetime.end.p0(ptr %two)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A second start is no end.
; CHECK-LABEL: @started_twice(
; CHECK: loop:
; CHECK: br i1
define void @started_twice(i64 %n) {
entry:
  %one = alloca i32
  %two = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(ptr %one)
  call void @llvm.lifetime.start.p0(ptr %one)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Which way it leaves is its result.
; CHECK-LABEL: @two_exits(
; CHECK: loop:
; CHECK: br i1
define void @two_exits(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %early = icmp eq i64 %i, %x
  br i1 %early, label %other, label %latch
other:
  unreachable
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; So is the value that comes with it.
; CHECK-LABEL: @two_results(
; CHECK: loop:
; CHECK: br i1
define i32 @two_results(i64 %n, i64 %x) {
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
  %result = phi i32 [ 1, %loop ], [ 2, %latch ]
  ret i32 %result
}

; The cycle inside need not end.
; CHECK-LABEL: @irreducible(
; CHECK: loop:
; CHECK: br i1
define void @irreducible(i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %one, label %two
one:
  br label %two
two:
  br i1 %d, label %one, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The width of an address is not known, so it is not counted.
; CHECK-LABEL: @no_layout(
; CHECK: loop:
; CHECK: br i1
define void @no_layout(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %next = add nsw i64 %i, 1
  %more = icmp ult ptr %at, %q
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The whole loop must make progress.
; CHECK-LABEL: @both_back_edges_promise(
; CHECK-NOT: br
; CHECK: ret
define void @both_back_edges_promise(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %one, label %two
one:
  br label %loop, !llvm.loop !0
two:
  br i1 %d, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; The loop round the other back edge may be endless.
; CHECK-LABEL: @first_back_edge_promises(
; CHECK: loop:
; CHECK: br i1
define void @first_back_edge_promises(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %one, label %two
one:
  br label %loop, !llvm.loop !0
two:
  br i1 %d, label %loop, label %end
end:
  ret void
}

; The same, in the other order.
; CHECK-LABEL: @second_back_edge_promises(
; CHECK: loop:
; CHECK: br i1
define void @second_back_edge_promises(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %one, label %two
one:
  br label %loop
two:
  br i1 %d, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @declares_a_scope(
; CHECK-NOT: loop:
; CHECK: ret void
declare void @llvm.experimental.noalias.scope.decl(metadata)
define void @declares_a_scope(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
