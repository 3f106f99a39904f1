; RUN: miniopt -adce %s | %valid | FileCheck %s
declare void @effect()
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @phiNeedsItsBranch(
; CHECK: br i1 %c
define i32 @phiNeedsItsBranch(i1 %c) {
entry:
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %v = phi i32 [ 1, %entry ], [ 2, %then ]
  ret i32 %v
}

; CHECK-LABEL: @oneWayNeverEnds(
; CHECK: br i1 %c, label %done, label %before
define void @oneWayNeverEnds(i1 %c) {
entry:
  br i1 %c, label %done, label %before
before:
  br label %forever
forever:
  br label %forever
done:
  ret void
}

; CHECK-LABEL: @idleLoopMayNotEnd(
; CHECK: br i1 %c, label %done, label %loop
define void @idleLoopMayNotEnd(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @cycleWithTwoEntries(
; CHECK: br i1 %c, label %a, label %b
; CHECK: br i1 %d
; CHECK: br i1 %e
define void @cycleWithTwoEntries(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %done
b:
  br i1 %e, label %a, label %done
done:
  ret void
}

; CHECK-LABEL: @unreachableCode(
; CHECK: br i1 %c, label %dead, label %done
define void @unreachableCode(i1 %c) {
entry:
  br label %done
dead:
  br i1 %c, label %dead, label %done
done:
  ret void
}

; CHECK-LABEL: @idleSwitch(
; CHECK-NOT: switch
; CHECK-NOT: case:
; CHECK: ret void
define void @idleSwitch(i32 %n) {
entry:
  switch i32 %n, label %done [ i32 0, label %case ]
case:
  br label %done
done:
  ret void
}

; Blocks are not removed from among funclets, whose pads refer to each other.
; CHECK-LABEL: @funclets(
; CHECK-NOT: br i1
; CHECK: idle:
define void @funclets(i1 %c) personality ptr @__CxxFrameHandler3 {
entry:
  br i1 %c, label %call, label %idle
idle:
  br label %call
call:
  invoke void @effect() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
