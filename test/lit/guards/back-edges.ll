; What a back edge promises stays with its own loop, and spreads to no other edge.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s --check-prefix=RANGES
declare void @converge() convergent
declare void @llvm.sideeffect()
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()

; The loop is endless by way of %plain.
; CHECK-LABEL: define {{.*}}@onePromises(
; CHECK: br label %head, !llvm.loop [[WISHES:![0-9]+]]
define void @onePromises(i1 %x, i1 %c, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i, %plain ], [ %j, %promised ]
  %more = icmp ne i32 %i, %n
  br i1 %more, label %body, label %out
body:
  br i1 %c, label %plain, label %promised
plain:
  br label %head
promised:
  %j = add i32 %i, 1
  br label %head, !llvm.loop !0
out:
  ret void
}

; The same, with the promise on the first edge.
; CHECK-LABEL: define {{.*}}@firstPromises(
; CHECK-NOT: !llvm.loop !0
; CHECK: ret void
define void @firstPromises(i1 %c, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %promised ], [ %i, %plain ]
  %more = icmp ne i32 %i, %n
  br i1 %more, label %body, label %out
body:
  br i1 %c, label %plain, label %promised
promised:
  %j = add i32 %i, 1
  br label %head, !llvm.loop !0
plain:
  br label %head
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@bothPromise(
; CHECK: br label %head, !llvm.loop [[PROMISE:![0-9]+]]
define void @bothPromise(i1 %x, i1 %c, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i, %plain ], [ %j, %promised ]
  %more = icmp ne i32 %i, %n
  br i1 %more, label %body, label %out
body:
  br i1 %c, label %plain, label %promised
plain:
  br label %head, !llvm.loop !0
promised:
  %j = add i32 %i, 1
  br label %head, !llvm.loop !0
out:
  ret void
}

; The branch of the inner loop keeps its pragmas, though it is a back edge of the outer loop too.
; CHECK-LABEL: define {{.*}}@sharedWithInnerLoop(
; CHECK: br i1 %d, label %inner, label %outer, !llvm.loop [[PROMISE]]
define void @sharedWithInnerLoop(i1 %c, i1 %d, ptr %p) {
entry:
  br label %outer
outer:
  br i1 %c, label %inner, label %outer
inner:
  store volatile i32 0, ptr %p
  br i1 %d, label %inner, label %outer, !llvm.loop !0
}

; Only the rounds of the outer loop are independent.
; CHECK-LABEL: define {{.*}}@latchAfterInnerLoop(
; CHECK: br i1 %c, label %inner, label %latch{{$}}
define void @latchAfterInnerLoop(ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i1, %latch ]
  %i1 = add i64 %i, 100
  %m = icmp ult i64 %i, 1000
  br i1 %m, label %inner, label %out
inner:
  %j = phi i64 [ %i, %outer ], [ %j1, %inner ]
  %a = getelementptr i32, ptr %p, i64 %j
  %v = load i32, ptr %a, !llvm.access.group !5
  %b = getelementptr i32, ptr %a, i64 1
  store i32 %v, ptr %b, !llvm.access.group !5
  %j1 = add i64 %j, 1
  %e = add i64 %i, 90
  %c = icmp ult i64 %j1, %e
  br i1 %c, label %inner, label %latch
latch:
  br label %outer, !llvm.loop !3
out:
  ret void
}

; RANGES-LABEL: define {{.*}}@innerCaseRemoved(
; RANGES-NOT: !llvm.loop
; RANGES: ret void
define void @innerCaseRemoved(i1 %x, i8 %n) {
entry:
  %w = zext i8 %n to i32
  br label %outer
outer:
  br i1 %x, label %inner, label %out
inner:
  switch i32 %w, label %outer [ i32 300, label %inner ], !llvm.loop !0
out:
  ret void
}

; Without its back edge, the loop's token must still be the first convergent operation of its block.
; CHECK-LABEL: define {{.*}}@convergenceLoop(
; CHECK: loop:
define void @convergenceLoop() convergent {
entry:
  %e = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ]
  call void @converge() [ "convergencectrl"(token %l) ]
  br i1 false, label %loop, label %out
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@otherIntrinsic(
; CHECK-NOT: next:
; CHECK: ret void
define void @otherIntrinsic() {
entry:
  br label %next
next:
  call void @llvm.sideeffect()
  ret void
}

; CHECK: [[PROMISE]] = distinct !{[[PROMISE]], {{![0-9]+}}, [[UNROLL:![0-9]+]]}
; CHECK: [[UNROLL]] = !{!"llvm.loop.unroll.disable"}
; CHECK: [[WISHES]] = distinct !{[[WISHES]], [[UNROLL]]}
!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.parallel_accesses", !5}
!5 = distinct !{}
