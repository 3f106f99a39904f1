; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.ctpop.i32(i32)

; --- Selects

; CHECK-LABEL: define {{.*}}@withinBudget(
; CHECK: %r = select i1 %c
define i32 @withinBudget(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %t0 = add i32 %x, 1
  %t1 = add i32 %t0, 1
  %t2 = add i32 %t1, 1
  %v = add i32 %t2, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; Five instructions and a select cost more than the branch.
; CHECK-LABEL: define {{.*}}@overBudget(
; CHECK: br i1 %c
; CHECK: phi
define i32 @overBudget(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %t0 = add i32 %x, 1
  %t1 = add i32 %t0, 1
  %t2 = add i32 %t1, 1
  %t3 = add i32 %t2, 1
  %v = add i32 %t3, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; A trunc and a bitcast cost nothing.
; CHECK-LABEL: define {{.*}}@freeCasts(
; CHECK: %r = select i1 %c
define i32 @freeCasts(i1 %c, i64 %w) {
entry:
  br i1 %c, label %then, label %end
then:
  %n = trunc i64 %w to i32
  %x = bitcast i32 %n to i32
  %t0 = add i32 %x, 1
  %t1 = add i32 %t0, 1
  %t2 = add i32 %t1, 1
  %v = add i32 %t2, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@cheapMaximum(
; CHECK: %r = select i1 %c
define i32 @cheapMaximum(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = call i32 @llvm.smax.i32(i32 %x, i32 3)
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; It may take many instructions.
; CHECK-LABEL: define {{.*}}@slowCall(
; CHECK: br i1 %c
; CHECK: phi
define i32 @slowCall(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = call i32 @llvm.ctpop.i32(i32 %x)
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; It takes many cycles.
; CHECK-LABEL: define {{.*}}@slowDivision(
; CHECK: br i1 %c
; CHECK: phi
define i32 @slowDivision(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = udiv i32 %x, 7
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; The pointer may be null when %c is false.
; CHECK-LABEL: define {{.*}}@mayFault(
; CHECK: br i1 %c
; CHECK: phi
define i32 @mayFault(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %p
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; The slot may hold undef when %c is false.
; CHECK-LABEL: define {{.*}}@promisesGo(
; CHECK-NOT: !noundef
; CHECK: select i1 %c
define i32 @promisesGo(i1 %c) {
entry:
  %slot = alloca i32
  br i1 %c, label %then, label %end
then:
  %v = load i32, ptr %slot, !noundef !2
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; The branch nearly always goes one way.
; CHECK-LABEL: define {{.*}}@predictable(
; CHECK: br i1 %c
; CHECK: phi
define i32 @predictable(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !0
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@unpredictable(
; CHECK: %r = select i1 %c
define i32 @unpredictable(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !1
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; Selecting a struct is slow.
; CHECK-LABEL: define {{.*}}@aggregate(
; CHECK: br i1 %c
; CHECK: phi
define { i32, i32 } @aggregate(i1 %c, { i32, i32 } %x, { i32, i32 } %y) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi { i32, i32 } [ %x, %then ], [ %y, %entry ]
  ret { i32, i32 } %r
}

; CHECK-LABEL: define {{.*}}@triangleOnFalse(
; CHECK: %r = select i1 %c, i32 0, i32 %v
define i32 @triangleOnFalse(i1 %c, i32 %x) {
entry:
  br i1 %c, label %end, label %else
else:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %else ], [ 0, %entry ]
  ret i32 %r
}

; A phi that needs no select leaves its value its name.
; CHECK-LABEL: define {{.*}}@sameOnBothArms(
; CHECK: %kept = select
; CHECK: %r = phi i32
define i32 @sameOnBothArms(i1 %c, i1 %d, i32 %x) {
entry:
  %kept = select i1 %d, i32 %x, i32 1
  br i1 %d, label %choose, label %end
choose:
  call void @a()
  br i1 %c, label %then, label %end
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %kept, %then ], [ %kept, %choose ], [ 0, %entry ]
  ret i32 %r
}

; Another path needs %then.
; CHECK-LABEL: define {{.*}}@sharedArm(
; CHECK: br i1 %c, label %then, label %end
; CHECK: %v = add i32 %x, 1
define i32 @sharedArm(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %d, label %then, label %choose
choose:
  call void @a()
  br i1 %c, label %then, label %end
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %choose ]
  ret i32 %r
}

; A jump to the address needs the block.
; CHECK-LABEL: define {{.*}}@armWithAddress(
; CHECK: br i1 %c
; CHECK: phi
define i32 @armWithAddress(i1 %c, i32 %x, ptr %p) {
entry:
  store ptr blockaddress(@armWithAddress, %then), ptr %p
  br i1 %c, label %then, label %end
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; %then may go elsewhere.
; CHECK-LABEL: define {{.*}}@armBranches(
; CHECK: br i1 %c, label %then, label %end
; CHECK: br i1 %d, label %end, label %out
define i32 @armBranches(i1 %c, i1 %d) {
entry:
  br i1 %c, label %then, label %end
then:
  br i1 %d, label %end, label %out
end:
  %r = phi i32 [ 1, %then ], [ 0, %entry ]
  ret i32 %r
out:
  ret i32 5
}

; Both arms end where the branch starts.
; CHECK-LABEL: define {{.*}}@armsLoopBack(
; CHECK: br i1 %c, label %left, label %right
define void @armsLoopBack(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %l, %left ], [ %r, %right ]
  %c = call i1 @test()
  br i1 %c, label %left, label %right
left:
  %l = add i32 %i, 1
  br label %loop
right:
  %r = mul i32 %i, 3
  br label %loop
}

; --- Merged conditions

; CHECK-LABEL: define {{.*}}@invertsCompare(
; CHECK: icmp sge i32 %x, 3
; CHECK-NEXT: select
define void @invertsCompare(i1 %c, i1 %d, i32 %x) {
entry:
  %t = icmp slt i32 %x, 3
  br i1 %t, label %end, label %second
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@negatesParameter(
; CHECK: xor i1 %c, true
; CHECK-NEXT: select
define void @negatesParameter(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %end, label %second
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; Three instructions cost more than the branch.
; CHECK-LABEL: define {{.*}}@tooMuchBetween(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @tooMuchBetween(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  %t0 = add i32 %x, 1
  %t1 = add i32 %t0, 1
  %v = add i32 %t1, 1
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; The pointer may be null when %c is false.
; CHECK-LABEL: define {{.*}}@faultBetween(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @faultBetween(i1 %c, i1 %d, i32 %x, ptr %p) {
entry:
  br i1 %c, label %second, label %end
second:
  %v = load i32, ptr %p
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; A jump to the address needs the block.
; CHECK-LABEL: define {{.*}}@secondWithAddress(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @secondWithAddress(i1 %c, i1 %d, i32 %x, ptr %p) {
entry:
  store ptr blockaddress(@secondWithAddress, %second), ptr %p
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; The weights would be lost.
; CHECK-LABEL: define {{.*}}@firstIsWeighed(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @firstIsWeighed(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end, !prof !1
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; The weights would be lost.
; CHECK-LABEL: define {{.*}}@secondIsWeighed(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @secondIsWeighed(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end, !prof !1
both:
  call void @a()
  ret void
end:
  ret void
}

; The phi tells the two edges apart.
; CHECK-LABEL: define {{.*}}@otherEntries(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @otherEntries(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  %v = phi i32 [ 1, %entry ], [ 2, %second ]
  call void @use(i32 %v)
  ret void
}

; The branches have no target in common.
; CHECK-LABEL: define {{.*}}@nothingShared(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @nothingShared(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %third
both:
  call void @a()
  ret void
end:
  ret void
third:
  call void @b()
  ret void
}

; A switch has no one condition.
; CHECK-LABEL: define {{.*}}@afterSwitch(
; CHECK: switch i32 %x
; CHECK: second:
define void @afterSwitch(i1 %c, i1 %d, i32 %x) {
entry:
  switch i32 %x, label %second [ i32 1, label %end  i32 7, label %end ]
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; Folding leaves %loop with no edge but its own.
; CHECK-LABEL: define {{.*}}@ownPredecessor(
; CHECK-NOT: br
; CHECK: call void @a()
define void @ownPredecessor(i1 %c) {
entry:
  br i1 true, label %out, label %loop
loop:
  %d = xor i1 %c, true
  br i1 %d, label %loop, label %end
out:
  call void @a()
  br label %end
end:
  ret void
}

; Only two short arms may have more selects than the budget allows.
; CHECK-LABEL: define {{.*}}@oneArmAndTwoSelects(
; CHECK-COUNT-2: phi
define i32 @oneArmAndTwoSelects(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %t0 = add i32 %x, 1
  %t1 = add i32 %t0, 1
  %t2 = add i32 %t1, 1
  %v = add i32 %t2, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  %s = phi i32 [ %t1, %then ], [ 1, %entry ]
  call void @use(i32 %s)
  ret i32 %r
}

; --- Two tests of the same values

; CHECK-LABEL: define {{.*}}@firstIsNoCompare(
; CHECK: phi i32
define i32 @firstIsNoCompare(i1 %c, i32 %x, i32 %y) {
entry:
  %greater = icmp sgt i32 %x, %y
  br i1 %c, label %end, label %second
second:
  br i1 %greater, label %end, label %other
other:
  ret i32 0
end:
  %r = phi i32 [ 1, %entry ], [ 2, %second ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@secondComputesEntry(
; CHECK: phi i32
define i32 @secondComputesEntry(i32 %x, i32 %y) {
entry:
  %less = icmp slt i32 %x, %y
  %greater = icmp sgt i32 %x, %y
  br i1 %less, label %end, label %second
second:
  %sum = add i32 %x, 1
  br i1 %greater, label %end, label %other
other:
  ret i32 0
end:
  %r = phi i32 [ 1, %entry ], [ %sum, %second ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@noSharedDestination(
; CHECK: phi i32
define i32 @noSharedDestination(i32 %x, i32 %y) {
entry:
  %less = icmp slt i32 %x, %y
  %greater = icmp sgt i32 %x, %y
  br i1 %less, label %end, label %second
second:
  br i1 %greater, label %work, label %other
work:
  call void @a()
  br label %end
other:
  ret i32 0
end:
  %r = phi i32 [ 1, %entry ], [ 2, %work ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@bothGoBackToFirst(
; CHECK: phi i32 [ 0, %entry ], [ 1, %first ], [ 2, %second ]
define i32 @bothGoBackToFirst(i32 %y) {
entry:
  br label %first
first:
  %r = phi i32 [ 0, %entry ], [ 1, %first ], [ 2, %second ]
  %x = call i32 @get()
  %less = icmp slt i32 %x, %y
  %greater = icmp sgt i32 %x, %y
  br i1 %less, label %first, label %second
second:
  br i1 %greater, label %first, label %end
end:
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@armWithPragmas(
; CHECK: arm:
; CHECK-NEXT: add
; CHECK-NEXT: br label %header, !llvm.loop
define i32 @armWithPragmas(i32 %y) {
entry:
  br label %header
header:
  %r = phi i32 [ 0, %entry ], [ %next, %arm ], [ 2, %second ]
  %go = call i1 @test()
  br i1 %go, label %first, label %stop
first:
  %x = call i32 @get()
  %less = icmp slt i32 %x, %y
  %greater = icmp sgt i32 %x, %y
  br i1 %less, label %arm, label %second
arm:
  %next = add i32 %r, 1
  br label %header, !llvm.loop !3
second:
  br i1 %greater, label %header, label %end, !llvm.loop !3
end:
  ret i32 %r
stop:
  ret i32 0
}

!0 = !{!"branch_weights", i32 2000, i32 1}
!1 = !{!"branch_weights", i32 3, i32 2}
!2 = !{}
!3 = distinct !{!3}
