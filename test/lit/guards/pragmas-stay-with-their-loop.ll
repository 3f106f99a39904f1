; `mustprogress` on another loop's back edge would let an endless loop be deleted.
; RUN: miniopt -S -passes=simplifycfg %s | %valid | FileCheck %s
; RUN: miniopt -S -passes=break-crit-edges %s | %valid | FileCheck %s --check-prefix=SPLIT

declare i1 @more()
declare i32 @next()

; SPLIT-LABEL: @splitBackEdge(
; SPLIT: br i1 %c, label %[[OUT:[a-z.0-9]+]], label %[[BACK:[a-z.0-9]+]]{{$}}
; SPLIT: [[BACK]]:
; SPLIT-NEXT: br label %inner, !llvm.loop
; SPLIT: [[OUT]]:
; SPLIT-NEXT: br label %outer{{$}}
define void @splitBackEdge() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %c = call i1 @more()
  br i1 %c, label %outer, label %inner, !llvm.loop !0
}

; These pragmas were left by a loop that is gone.
; CHECK-LABEL: @leftOverBeforeEmptyLatch(
; CHECK: br i1 %c, label %end, label %again, !llvm.loop
define void @leftOverBeforeEmptyLatch() {
entry:
  br label %loop
loop:
  %c = call i1 @more()
  br i1 %c, label %end, label %again, !llvm.loop !0
again:
  br label %loop
end:
  ret void
}

; CHECK-LABEL: @leftOverBeforeTest(
; CHECK: br i1 %is1, label %one, label %test, !llvm.loop
define i32 @leftOverBeforeTest() {
entry:
  br label %loop
loop:
  %x = call i32 @next()
  %is1 = icmp eq i32 %x, 1
  br i1 %is1, label %one, label %test, !llvm.loop !0
test:
  %is2 = icmp eq i32 %x, 2
  br i1 %is2, label %loop, label %end
one:
  ret i32 1
end:
  ret i32 0
}

; CHECK-LABEL: @leftOverBeforeArms(
; CHECK: select
; CHECK-NEXT: br label %loop{{$}}
define void @leftOverBeforeArms() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %up, %a ], [ %twice, %b ]
  %goesOn = call i1 @more()
  br i1 %goesOn, label %body, label %end
end:
  ret void
body:
  %c = call i1 @more()
  br i1 %c, label %a, label %b, !llvm.loop !0
a:
  %up = add i32 %i, 1
  br label %loop
b:
  %twice = shl i32 %i, 1
  br label %loop
}

; CHECK-LABEL: @leftOverAfterTwoSources(
; CHECK: br i1 %c, label %loop, label %left{{$}}
define i1 @leftOverAfterTwoSources(i1 %skip) {
entry:
  br i1 %skip, label %left, label %first
first:
  %enters = call i1 @more()
  br i1 %enters, label %loop, label %end
loop:
  %c = call i1 @more()
  br i1 %c, label %loop, label %left
left:
  br label %end, !llvm.loop !0
end:
  %r = call i1 @more()
  ret i1 %r
}

; CHECK-LABEL: @outerLatchInInnerLoop(
; CHECK: br i1 %{{.*}}, label %outer, label %inner{{$}}
define void @outerLatchInInnerLoop(i1 %a, i1 %b) {
entry:
  br label %outer
outer:
  %c = call i1 @more()
  br i1 %c, label %inner, label %end
inner:
  br i1 %a, label %outer, label %next, !llvm.loop !0
next:
  br i1 %b, label %outer, label %inner
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
