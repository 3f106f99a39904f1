; RUN: miniopt -sccp %s | %valid | FileCheck %s
@g = global i32 0
@seven = constant i32 7
declare void @use(...)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @__CxxFrameHandler3(...)

; Undef may become any value but poison.
; CHECK-LABEL: @indefinite(
; CHECK-NEXT: %poisonLane = select
; CHECK-NEXT: %poisonLaneFirst = select
; CHECK-NEXT: %two = select
; CHECK-NEXT: @use(<2 x i8> %poisonLane, <2 x i8> %poisonLaneFirst, i32 %two, i32 1, i32 2, i32 3, i32 undef, i32 undef)
define void @indefinite(i1 %c) {
  %poisonLane = select i1 %c, <2 x i8> undef, <2 x i8> <i8 poison, i8 1>
  %poisonLaneFirst = select i1 %c, <2 x i8> <i8 poison, i8 1>, <2 x i8> undef
  %two = select i1 %c, i32 1, i32 2
  %a = select i1 %c, i32 undef, i32 1
  %b = select i1 %c, i32 2, i32 undef
  %d = select i1 %c, i32 poison, i32 3
  %e = select i1 %c, i32 poison, i32 undef
  %f = select i1 %c, i32 undef, i32 poison
  call void (...) @use(<2 x i8> %poisonLane, <2 x i8> %poisonLaneFirst, i32 %two,
                       i32 %a, i32 %b, i32 %d, i32 %e, i32 %f)
  ret void
}

; CHECK-LABEL: @selects(
; CHECK: @use(i32 1, i32 %varies, i32 %variesFirst, <2 x i8> %lanes)
define void @selects(i1 %c, i32 %x) {
  %decided = select i1 false, i32 %x, i32 1
  %varies = select i1 %c, i32 1, i32 %x
  %variesFirst = select i1 %c, i32 %x, i32 1
  %lanes = select <2 x i1> <i1 true, i1 false>, <2 x i8> <i8 1, i8 1>, <2 x i8> <i8 2, i8 2>
  call void (...) @use(i32 %decided, i32 %varies, i32 %variesFirst, <2 x i8> %lanes)
  ret void
}

; Only `and` and `mul` are decided by one operand, and only by zero.
; CHECK-LABEL: @oneConstantOperand(
; CHECK: @use(i32 0, i32 0, i32 %or, i32 %one)
define void @oneConstantOperand(i32 %x) {
  %and = and i32 %x, 0
  %mul = mul i32 0, %x
  %or = or i32 %x, 0
  %one = and i32 %x, 1
  call void (...) @use(i32 %and, i32 %mul, i32 %or, i32 %one)
  ret void
}

; CHECK-LABEL: @loads(
; CHECK: @use(i32 7, i32 %volatile, i32 %mutable)
define void @loads() {
  %plain = load i32, ptr @seven
  %volatile = load volatile i32, ptr @seven
  %mutable = load i32, ptr @g
  call void (...) @use(i32 %plain, i32 %volatile, i32 %mutable)
  ret void
}

; CHECK-LABEL: @mustTail(
; CHECK-NEXT: musttail call
define i32 @mustTail(i32 %x, i32 %y) {
  %r = musttail call i32 @llvm.umin.i32(i32 1, i32 2)
  ret i32 %r
}

; An invoke ends its block, whatever it gives.
; CHECK-LABEL: @invoked(
; CHECK: invoke i32 @abs
declare i32 @abs(i32)
define i32 @invoked() personality ptr @__CxxFrameHandler3 {
  %r = invoke i32 @abs(i32 -1) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret i32 %r
}

; The value that comes in on the dead edge does not count, even when it changes late.
; CHECK-LABEL: @deadEdge(
; CHECK: ret i32 1
define i32 @deadEdge(i1 %more) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %more, label %loop, label %after
after:
  br i1 true, label %taken, label %merge
taken:
  br label %merge
merge:
  %v = phi i32 [ %next, %after ], [ 1, %taken ]
  ret i32 %v
}

; A branch in dead code makes nothing live, even when its condition changes.
; CHECK-LABEL: @deadBranch(
; CHECK: ret i32 1
define i32 @deadBranch(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 true, label %merge, label %dead
dead:
  br i1 %c, label %merge, label %dead
merge:
  %v = phi i32 [ 1, %entry ], [ 2, %dead ]
  ret i32 %v
}

; CHECK-LABEL: @changesInALaterRound(
; CHECK: %x = phi i32
define i32 @changesInALaterRound(i1 %more) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %loop ]
  %y = phi i32 [ 1, %entry ], [ 2, %loop ]
  br i1 %more, label %loop, label %done
done:
  ret i32 %x
}

; Blocks are not removed from among funclets, whose pads refer to each other.
; CHECK-LABEL: @funclets(
; CHECK: br i1 true
define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  br i1 true, label %done, label %call
call:
  invoke void (...) @use() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

; Only a phi takes the values that come round the loop.
; CHECK-LABEL: @blockThatLoopsToItself(
; CHECK: @use(i32 3)
define void @blockThatLoopsToItself() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %b, %loop ]
  %a = add i32 1, 1
  %b = add i32 %a, 1
  call void (...) @use(i32 %b)
  br label %loop
}
