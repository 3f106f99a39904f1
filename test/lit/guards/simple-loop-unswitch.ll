; RUN: miniopt '-simple-loop-unswitch<threshold=10>' %s | %valid | FileCheck %s
declare void @use(...)
declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
@label = global ptr blockaddress(@address_taken, %then)
declare void @llvm.amdgcn.kill(i1)
declare void @llvm.experimental.noalias.scope.decl(metadata)

; The first round branches on it anyway.
; CHECK-LABEL: @reached(
; CHECK-NOT: freeze
; CHECK: br i1 %c, label %loop.us
define void @reached(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The inner loop may end the program before the branch.
; CHECK-LABEL: @after_inner_exit(
; CHECK: freeze i1 %c
define void @after_inner_exit(i1 %c, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %body ]
  %done = icmp sge i64 %j, %x
  br i1 %done, label %after, label %body
body:
  call void (...) @use()
  %k = add nsw i64 %j, 1
  br label %inner
after:
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What only one of the two loops needs is no growth.
; CHECK-LABEL: @large_arms(
; CHECK: loop.us:
define void @large_arms(i32 %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %else
then:
  call void (...) @use(i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a)
  br label %latch
else:
  call void (...) @use(i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a)
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What both need is.
; CHECK-LABEL: @large_rest(
; CHECK-NOT: .us
; CHECK: ret void
define void @large_rest(i32 %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  call void (...) @use(i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A switch goes case by case.
; CHECK-LABEL: @switch(
; CHECK: icmp eq i32 %a, 0
; CHECK: icmp eq i32 %a, 1
; CHECK-NOT: switch i32
define void @switch(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  switch i32 %a, label %latch [ i32 0, label %then  i32 1, label %then ]
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @many_cases(
; CHECK-NOT: .us
; CHECK: ret void
define void @many_cases(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  switch i32 %a, label %latch [ i32 0, label %end  i32 1, label %then  i32 2, label %then  i32 3, label %then ]
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The first round reaches the branch, but may not look at this part.
; CHECK-LABEL: @part(
; CHECK: freeze i1 %c
; CHECK: br i1 %odd.us,
; CHECK-NOT: select
define void @part(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  %both = select i1 %odd, i1 %c, i1 false
  br i1 %both, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @no_join(
; CHECK-NOT: .us
; CHECK: ret void
define void @no_join(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  %mixed = select i1 %c, i1 %odd, i1 true
  br i1 %mixed, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The vectorizer or the unroller has finished these nests.
; CHECK-LABEL: @vectorized(
; CHECK-NOT: .us
; CHECK: ret void
define void @vectorized(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %inner, label %then
inner:
  %done = load volatile i1, ptr @label
  br i1 %done, label %latch, label %inner, !llvm.loop !90
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @unrolled(
; CHECK-NOT: .us
; CHECK: ret void
define void @unrolled(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %inner, label %then
inner:
  %done = load volatile i1, ptr @label
  br i1 %done, label %latch, label %inner, !llvm.loop !91
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; This frontend lets no loop be unrolled.
; CHECK-LABEL: @never_unrolled(
; CHECK: label %loop.us
define void @never_unrolled(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %inner, label %then
inner:
  %done = load volatile i1, ptr @label
  br i1 %done, label %latch, label %inner, !llvm.loop !91
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !92
end:
  ret void
}

; A constant is no choice.
; CHECK-LABEL: @constant(
; CHECK-NOT: .us
; CHECK: ret void
define void @constant(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 true, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A pragma forbids it.
; CHECK-LABEL: @forbidden(
; CHECK-NOT: .us
; CHECK: ret void
define void @forbidden(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !3
end:
  ret void
}

; A jump could reach only one of the copies.
; CHECK-LABEL: @address_taken(
; CHECK-NOT: .us
; CHECK: ret void
define void @address_taken(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Its targets are not copied with it.
; CHECK-LABEL: @indirectbr(
; CHECK-NOT: .us
; CHECK: ret void
define void @indirectbr(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %last ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  indirectbr ptr %p, [label %last]
last:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor are these.
; CHECK-LABEL: @callbr(
; CHECK-NOT: .us
; CHECK: ret void
define void @callbr(i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %last ]
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  callbr void @llvm.amdgcn.kill(i1 %d) to label %last [label %killed]
killed:
  unreachable
last:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The marker cannot take a phi of the two slots.
; CHECK-LABEL: @marked_after(
; CHECK-NOT: .us
; CHECK: ret void
define void @marked_after(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %slot = alloca i32
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

; The store after the loop could be reached without passing the declaration.
; CHECK-LABEL: @scope_outlasts_loop(
; CHECK-NOT: scope.decl
; CHECK: br i1
; CHECK-NOT: scope.decl
; CHECK: store i32 0, ptr %p{{$}}
define void @scope_outlasts_loop(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  store i32 0, ptr %p, !alias.scope !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = distinct !{!3, !{!"llvm.loop.disable_nonforced"}}
!90 = distinct !{!90, !{!"llvm.loop.isvectorized", i32 1}}
!91 = distinct !{!91, !{!"llvm.loop.unroll.disable"}}
!92 = distinct !{!92, !{!"llvm.loop.unroll.disable"}}
