; RUN: miniopt -tailcallelim %s | %valid | FileCheck %s
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare i32 @other(i32)
declare void @keep(ptr)
declare void @borrow(ptr captures(none))
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)
declare ptr @llvm.frameaddress.p0(i32)
declare void @llvm.donothing()
declare void @llvm.va_start.p0(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare i32 @llvm.experimental.deoptimize.i32(...)
@list = global [24 x i8] zeroinitializer

; --- What may follow the call

; The additions change order, so they may wrap.
; CHECK-LABEL: define {{.*}}@sum(
; CHECK: %accumulator = phi i32 [ 0, %entry ]
; CHECK: add i32 %accumulator, 1
; CHECK: %s = add i32 %accumulator, %n.loop
define i32 @sum(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @sum(i32 %m)
  %s = add nsw i32 %r, %n
  ret i32 %s
}

; CHECK-LABEL: define {{.*}}@conjunction(
; CHECK: %accumulator = phi i32 [ -1, %entry ]
define i32 @conjunction(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @conjunction(i32 %m)
  %s = and i32 %r, %n
  ret i32 %s
}

; f(n - 1) - n is no sum.
; CHECK-LABEL: define {{.*}}@difference(
; CHECK: more:
; CHECK: @difference(
define i32 @difference(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @difference(i32 %m)
  %s = sub i32 %r, %n
  ret i32 %s
}

; n - f(n - 1) changes sign at each level.
; CHECK-LABEL: define {{.*}}@differenceReversed(
; CHECK: more:
; CHECK: @differenceReversed(
define i32 @differenceReversed(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @differenceReversed(i32 %m)
  %s = sub i32 %n, %r
  ret i32 %s
}

; Rounding depends on the order.
; CHECK-LABEL: define {{.*}}@floatSum(
; CHECK: more:
; CHECK: @floatSum(
define float @floatSum(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret float 0.5
more:
  %m = sub i32 %n, 1
  %r = call float @floatSum(i32 %m)
  %s = fadd float %r, 1.0
  ret float %s
}

; Only one operation is accumulated.
; CHECK-LABEL: define {{.*}}@twoOperations(
; CHECK: more:
; CHECK: @twoOperations(
define i32 @twoOperations(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @twoOperations(i32 %m)
  %s = add i32 %r, %n
  %t = mul i32 %s, 3
  ret i32 %t
}

; The result is not what is returned.
; CHECK-LABEL: define {{.*}}@otherResult(
; CHECK: more:
; CHECK: @otherResult(
define i32 @otherResult(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @otherResult(i32 %m)
  ret i32 7
}

; The other user would see the accumulator.
; CHECK-LABEL: define {{.*}}@sumUsedAgain(
; CHECK: more:
; CHECK: @sumUsedAgain(
define i32 @sumUsedAgain(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @sumUsedAgain(i32 %m)
  %s = add i32 %r, %n
  %t = mul i32 %s, 3
  ret i32 %s
}

; The other user needs the result.
; CHECK-LABEL: define {{.*}}@resultUsedAgain(
; CHECK: more:
; CHECK: @resultUsedAgain(
define i32 @resultUsedAgain(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @resultUsedAgain(i32 %m)
  %t = mul i32 %r, 3
  ret i32 %r
}

; The callee must not see the store.
; CHECK-LABEL: define {{.*}}@storeAfter(
; CHECK: more:
; CHECK: @storeAfter(
define i32 @storeAfter(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @storeAfter(i32 %m)
  store i32 %n, ptr @list
  ret i32 %r
}

; The callee may change the value.
; CHECK-LABEL: define {{.*}}@loadAfter(
; CHECK: more:
; CHECK: @loadAfter(
define i32 @loadAfter(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @loadAfter(i32 %m)
  %v = load i32, ptr @list
  %s = add i32 %r, %v
  ret i32 %s
}

; CHECK-LABEL: define {{.*}}@arithmeticAfter(
; CHECK: more:
; CHECK-NOT: call i32 @arithmeticAfter
; CHECK: br label %entry.loop
define i32 @arithmeticAfter(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @arithmeticAfter(i32 %m)
  %v = mul i32 %n, %n
  %s = add i32 %r, %v
  ret i32 %s
}

; CHECK-LABEL: define {{.*}}@ownSlotEnds(
; CHECK: more:
; CHECK-NOT: call i32 @ownSlotEnds
; CHECK: br label %entry.loop
define i32 @ownSlotEnds(i32 %n) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @ownSlotEnds(i32 %m)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i32 %r
}

; One accumulator serves one operation.
; CHECK-LABEL: define {{.*}}@sumAndProduct(
; CHECK: sum:
; CHECK-NOT: call
; CHECK: product:
; CHECK-NEXT: call i32 @sumAndProduct
define i32 @sumAndProduct(i32 %n) {
entry:
  %m = sub i32 %n, 1
  switch i32 %n, label %sum [ i32 0, label %base  i32 1, label %product ]
base:
  ret i32 1
sum:
  %r = call i32 @sumAndProduct(i32 %m)
  %s = add i32 %r, %n
  ret i32 %s
product:
  %q = call i32 @sumAndProduct(i32 %m)
  %p = mul i32 %q, 3
  ret i32 %p
}

; A plain call passes the accumulator on.
; CHECK-LABEL: define {{.*}}@sumAndPlain(
; CHECK: %accumulator = phi i32 [ 0, %entry ], [ %s, %sum ], [ %accumulator, %plain ]
define i32 @sumAndPlain(i32 %n) {
entry:
  %m = sub i32 %n, 1
  switch i32 %n, label %sum [ i32 0, label %base  i32 1, label %plain ]
base:
  ret i32 1
sum:
  %r = call i32 @sumAndPlain(i32 %m)
  %s = add i32 %r, %n
  ret i32 %s
plain:
  %q = call i32 @sumAndPlain(i32 %m)
  ret i32 %q
}

; No addition fits between the musttail call and its ret.
; CHECK-LABEL: define {{.*}}@baseMustTail(
; CHECK: more:
; CHECK: @baseMustTail(
define i32 @baseMustTail(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  %v = musttail call i32 @other(i32 %n)
  ret i32 %v
more:
  %m = sub i32 %n, 1
  %r = call i32 @baseMustTail(i32 %m)
  %s = add i32 %r, %n
  ret i32 %s
}

; No addition fits between the deoptimization and its ret.
; CHECK-LABEL: define {{.*}}@baseDeoptimizes(
; CHECK: more:
; CHECK: @baseDeoptimizes(
define i32 @baseDeoptimizes(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  %v = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %v
more:
  %m = sub i32 %n, 1
  %r = call i32 @baseDeoptimizes(i32 %m)
  %s = add i32 %r, %n
  ret i32 %s
}

; --- Where the ret may be

; A phi before the call is not what is returned.
; CHECK-LABEL: define {{.*}}@afterPhi(
; CHECK: br label %entry.loop
; CHECK: br label %entry.loop
define i32 @afterPhi(i32 %n, i1 %c) {
entry:
  br i1 %c, label %other, label %more
other:
  call void @a()
  br label %more
more:
  %m = phi i32 [ 1, %entry ], [ 2, %other ]
  %r = call i32 @afterPhi(i32 %m, i1 false)
  ret i32 %r
}

; A dead block is removed, even if it is empty.
; CHECK-LABEL: define {{.*}}@deadEndGoes(
; CHECK: more:
; CHECK-NOT: unreachable
; CHECK: }
define i32 @deadEndGoes(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @deadEndGoes(i32 %m)
  ret i32 %r
dead:
  unreachable
}

; CHECK-LABEL: define {{.*}}@sharedReturn(
; CHECK: more:
; CHECK-NOT: call i32 @sharedReturn
; CHECK: br label %entry.loop
define i32 @sharedReturn(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  br label %exit
more:
  %m = sub i32 %n, 1
  %r = call i32 @sharedReturn(i32 %m)
  br label %exit
exit:
  %v = phi i32 [ 1, %base ], [ %r, %more ]
  ret i32 %v
}

; CHECK-LABEL: define {{.*}}@returnOfItsOwn(
; CHECK: more:
; CHECK-NOT: call i32 @returnOfItsOwn
; CHECK: br label %entry.loop
define i32 @returnOfItsOwn(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @returnOfItsOwn(i32 %m)
  br label %exit
exit:
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@usedInDeadBlock(
; CHECK: more:
; CHECK-NOT: call i32 @usedInDeadBlock
; CHECK: br label %entry.loop
define i32 @usedInDeadBlock(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @usedInDeadBlock(i32 %m)
  ret i32 %r
dead:
  ret i32 %r
}

; The call would be skipped.
; CHECK-LABEL: define {{.*}}@exitDoesMore(
; CHECK: more:
; CHECK: @exitDoesMore(
define i32 @exitDoesMore(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @exitDoesMore(i32 %m)
  br label %exit
exit:
  call void @a()
  ret i32 %r
}

; The phi is not what is returned.
; CHECK-LABEL: define {{.*}}@exitReturnsOther(
; CHECK: more:
; CHECK: @exitReturnsOther(
define i32 @exitReturnsOther(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  br label %exit
more:
  %m = sub i32 %n, 1
  %r = call i32 @exitReturnsOther(i32 %m)
  br label %exit
exit:
  %v = phi i32 [ 1, %base ], [ %r, %more ]
  ret i32 %n
}

; Only one phi is followed.
; CHECK-LABEL: define {{.*}}@exitWithTwoPhis(
; CHECK: more:
; CHECK: @exitWithTwoPhis(
define i32 @exitWithTwoPhis(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  br label %exit
more:
  %m = sub i32 %n, 1
  %r = call i32 @exitWithTwoPhis(i32 %m)
  br label %exit
exit:
  %v = phi i32 [ 1, %base ], [ %r, %more ]
  %w = phi i32 [ 2, %base ], [ %r, %more ]
  ret i32 %v
}

; A ret void has no operand.
; CHECK-LABEL: define {{.*}}@exitIgnoresPhi(
; CHECK: call void @exitIgnoresPhi(i1 false)
define void @exitIgnoresPhi(i1 %c) {
entry:
  br i1 %c, label %more, label %exit
more:
  call void @exitIgnoresPhi(i1 false)
  br label %exit
exit:
  %v = phi i32 [ 1, %entry ], [ 2, %more ]
  ret void
}

; One way does more.
; CHECK-LABEL: define {{.*}}@branchesAfter(
; CHECK: more:
; CHECK: @branchesAfter(
define i32 @branchesAfter(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @branchesAfter(i32 %m)
  br i1 %done, label %exit, label %base
exit:
  ret i32 %r
}

; --- What the call and the function may be

; It is no recursion.
; CHECK-LABEL: define {{.*}}@anotherCallee(
; CHECK: tail call i32 @other
define i32 @anotherCallee(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @other(i32 %m)
  ret i32 %r
}

; The program wants the frame.
; CHECK-LABEL: define {{.*}}@noTail(
; CHECK: %r = notail call
define i32 @noTail(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = notail call i32 @noTail(i32 %m)
  ret i32 %r
}

; The bundle describes this frame.
; CHECK-LABEL: define {{.*}}@bundle(
; CHECK: %r = call
define i32 @bundle(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @bundle(i32 %m) [ "deopt"() ]
  ret i32 %r
}

; The next round would reuse the slot.
; CHECK-LABEL: define {{.*}}@lendsSlot(
; CHECK: %r = call
define i32 @lendsSlot(i32 %n, ptr captures(none) %p) {
entry:
  %slot = alloca i32
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @lendsSlot(i32 %m, ptr %slot)
  ret i32 %r
}

; The loop has no place for further arguments.
; CHECK-LABEL: define {{.*}}@variadic(
; CHECK: more:
; CHECK: @variadic(
define i32 @variadic(i32 %n, ...) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 (i32, ...) @variadic(i32 %m, i32 5)
  ret i32 %r
}

; No round would give its memory back.
; CHECK-LABEL: define {{.*}}@growingFrame(
; CHECK: more:
; CHECK: @growingFrame(
define i32 @growingFrame(i32 %n) {
entry:
  %slots = alloca i32, i32 %n
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @growingFrame(i32 %m)
  ret i32 %r
}

; Slots stay in the entry block, and all else leaves it.
; CHECK-LABEL: define {{.*}}@lateSlot(
; CHECK: %early = alloca
; CHECK-NEXT: %late = alloca
; CHECK-NEXT: br label %entry.loop
define i32 @lateSlot(i32 %n) {
entry:
  %early = alloca i8
  call void @a()
  %late = alloca i32
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @lateSlot(i32 %m)
  ret i32 %r
}

; It needs no phi.
; CHECK-LABEL: define {{.*}}@unchangedParameter(
; CHECK-NOT: phi ptr
; CHECK: br label %entry.loop
; CHECK-NOT: phi ptr
; CHECK: ret i32
define i32 @unchangedParameter(i32 %n, ptr %p) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @unchangedParameter(i32 %m, ptr %p)
  ret i32 %r
}

; A swifterror parameter may not become a phi.
; CHECK-LABEL: define {{.*}}@otherErrorSlot(
; CHECK: more:
; CHECK: @otherErrorSlot(
define i32 @otherErrorSlot(i32 %n, ptr swifterror %e) {
entry:
  %slot = alloca swifterror ptr
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @otherErrorSlot(i32 %m, ptr swifterror %slot)
  ret i32 %r
}

; Numbered values stay numbered.
; CHECK-LABEL: define {{.*}}@unnamed(
; CHECK-NOT: accumulator
; CHECK: br label
; CHECK-NOT: accumulator
; CHECK: }
define i32 @unnamed(i32) {
  %2 = call i32 @unnamed(i32 1)
  %3 = add i32 %2, %0
  ret i32 %3
}

; --- Marking calls

; The callee cannot reach the slot.
; CHECK-LABEL: define {{.*}}@marked(
; CHECK: tail call void @borrow
; CHECK-NEXT: tail call void @use
define void @marked(ptr %p) {
  %slot = alloca i32
  call void @borrow(ptr %p)
  call void @use(i32 1)
  ret void
}

; CHECK-LABEL: define {{.*}}@tailCallsAllowed(
; CHECK: tail call void @a()
define void @tailCallsAllowed() "disable-tail-calls"="false" {
  call void @a()
  ret void
}

; The function asks for none.
; CHECK-LABEL: define {{.*}}@tailCallsDisabled(
; CHECK: {{^}}  call void @a()
define void @tailCallsDisabled() "disable-tail-calls"="true" {
  call void @a()
  ret void
}

; It has no frame to give up.
; CHECK-LABEL: define {{.*}}@naked(
; CHECK: {{^}}  call void @a()
define void @naked() naked {
  call void @a()
  unreachable
}

; A longjmp needs the frame.
; CHECK-LABEL: define {{.*}}@jumpedBackTo(
; CHECK: {{^}}  call void @a()
define void @jumpedBackTo() {
  %v = call i32 @setjmp(ptr @list)
  call void @a()
  ret void
}

; Control flow among funclets is left alone.
; CHECK-LABEL: define {{.*}}@funclets(
; CHECK: {{^}}  call void @b()
define void @funclets() personality ptr @personality {
entry:
  invoke void @a() to label %start unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
start:
  call void @b()
  ret void
}

; The parameter lies in the frame.
; CHECK-LABEL: define {{.*}}@copiedParameter(
; CHECK: {{^}}  call void @keep(ptr %p)
define void @copiedParameter(ptr byval(i32) %p) {
  call void @keep(ptr %p)
  ret void
}

; The parameter lies in the frame.
; CHECK-LABEL: define {{.*}}@parameterInSlot(
; CHECK: {{^}}  call void @keep(ptr %p)
define void @parameterInSlot(ptr inalloca(i32) %p) {
  call void @keep(ptr %p)
  ret void
}

; The parameter lies in the frame.
; CHECK-LABEL: define {{.*}}@preallocatedParameter(
; CHECK: {{^}}  call void @keep(ptr %p)
define void @preallocatedParameter(ptr preallocated(i32) %p) {
  call void @keep(ptr %p)
  ret void
}

; The callee gets the address of the frame.
; CHECK-LABEL: define {{.*}}@frameAddress(
; CHECK: {{^}}  call void @keep(ptr %p)
define void @frameAddress() {
  %p = call ptr @llvm.frameaddress.p0(i32 0)
  call void @keep(ptr %p)
  ret void
}

; Through @list, the callee can read the arguments.
; CHECK-LABEL: define {{.*}}@listOutsideFrame(
; CHECK: {{^}}  call void @a()
define void @listOutsideFrame(...) {
  call void @llvm.va_start.p0(ptr @list)
  call void @a()
  ret void
}

; The callee may have the address.
; CHECK-LABEL: define {{.*}}@escapedSlot(
; CHECK: {{^}}  call void @a()
define void @escapedSlot() {
  %slot = alloca i32
  call void @keep(ptr %slot)
  call void @a()
  ret void
}

; The callee uses the slot.
; CHECK-LABEL: define {{.*}}@borrowedSlot(
; CHECK: {{^}}  call void @borrow(ptr %slot)
define void @borrowedSlot() {
  %slot = alloca i32
  call void @borrow(ptr %slot)
  ret void
}

; It is no real call.
; CHECK-LABEL: define {{.*}}@intrinsic(
; CHECK: {{^}}  call void @llvm.donothing()
define void @intrinsic() {
  call void @llvm.donothing()
  ret void
}

; Reached through the alias, this body calls whichever definition the linker chose.
@unreplaced = alias i32 (i32), ptr @replaceable
; CHECK-LABEL: define weak i32 @replaceable(
; CHECK: %result = tail call i32 @replaceable(
define weak i32 @replaceable(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %result = call i32 @replaceable(i32 %less)
  ret i32 %result
end:
  ret i32 1
}
