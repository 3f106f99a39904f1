; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare void @usePointer(ptr)
declare void @useTwo(i32, i32)
declare void @takesCopy(ptr preallocated(i32))
declare void @mayFail(ptr swifterror)
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare void @llvm.experimental.deoptimize.isVoid(...)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)

; --- Hoisting

; All that both start with moves, with the promises that both make.
; CHECK-LABEL: define {{.*}}@hoisted(
; CHECK: %l = add nsw i32 %x, 1
; CHECK-NEXT: call void @use(i32 %l)
; CHECK-NEXT: br i1 %c
define void @hoisted(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = add nsw nuw i32 %x, 1
  call void @use(i32 %l)
  call void @a()
  ret void
right:
  %r = add nsw i32 %x, 1
  call void @use(i32 %r)
  call void @b()
  ret void
}

; The results differ.
; CHECK-LABEL: define {{.*}}@otherOperation(
; CHECK: br i1 %c, label %left, label %right
; CHECK: %l = add i32 %x, 1
; CHECK: %r = sub i32 %x, 1
define void @otherOperation(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = add i32 %x, 1
  call void @a()
  ret void
right:
  %r = sub i32 %x, 1
  call void @b()
  ret void
}

; The results differ.
; CHECK-LABEL: define {{.*}}@otherOperand(
; CHECK: br i1 %c, label %left, label %right
; CHECK: %l = add i32 %x, 1
; CHECK: %r = add i32 %x, 2
define void @otherOperand(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = add i32 %x, 1
  call void @a()
  ret void
right:
  %r = add i32 %x, 2
  call void @b()
  ret void
}

; Only one side promises an aligned address.
; CHECK-LABEL: define {{.*}}@otherAlignment(
; CHECK: br i1 %c, label %left, label %right
; CHECK: store i32 0, ptr %p, align 4
; CHECK: store i32 0, ptr %p, align 1
define void @otherAlignment(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i32 0, ptr %p, align 4
  call void @a()
  ret void
right:
  store i32 0, ptr %p, align 1
  call void @b()
  ret void
}

; One slot is larger.
; CHECK-LABEL: define {{.*}}@slots(
; CHECK: br i1 %c, label %left, label %right
; CHECK: %l = alloca i8
; CHECK: %r = alloca i64
define void @slots(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = alloca i8
  call void @a()
  ret void
right:
  %r = alloca i64
  call void @b()
  ret void
}

; Only one side orders other accesses.
; CHECK-LABEL: define {{.*}}@otherOrdering(
; CHECK: br i1 %c, label %left, label %right
; CHECK: store atomic i32 0, ptr %p monotonic, align 4
; CHECK: store atomic i32 0, ptr %p release, align 4
define void @otherOrdering(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store atomic i32 0, ptr %p monotonic, align 4
  call void @a()
  ret void
right:
  store atomic i32 0, ptr %p release, align 4
  call void @b()
  ret void
}

; Each token belongs to one call.
; CHECK-LABEL: define {{.*}}@tokens(
; CHECK: br i1 %c, label %left, label %right
; CHECK: %l = call token @llvm.call.preallocated.setup(i32 1)
; CHECK: %r = call token @llvm.call.preallocated.setup(i32 1)
define void @tokens(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = call token @llvm.call.preallocated.setup(i32 1)
  call void @a()
  %l.p = call ptr @llvm.call.preallocated.arg(token %l, i32 0) preallocated(i32)
  call void @takesCopy(ptr preallocated(i32) %l.p) [ "preallocated"(token %l) ]
  ret void
right:
  %r = call token @llvm.call.preallocated.setup(i32 1)
  %r.p = call ptr @llvm.call.preallocated.arg(token %r, i32 0) preallocated(i32)
  call void @takesCopy(ptr preallocated(i32) %r.p) [ "preallocated"(token %r) ]
  ret void
}

; Each call must come just before its ret.
; CHECK-LABEL: define {{.*}}@mustTail(
; CHECK: br i1 %c, label %left, label %right
; CHECK: musttail call void @mustTail(i1 false)
; CHECK: musttail call void @mustTail(i1 false)
define void @mustTail(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  musttail call void @mustTail(i1 false)
  ret void
right:
  musttail call void @mustTail(i1 false)
  ret void
}

; Each call must come just before its ret.
; CHECK-LABEL: define {{.*}}@deoptimizes(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
; CHECK: call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
define void @deoptimizes(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
right:
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
}

; The program asks for two places to return to.
; CHECK-LABEL: define {{.*}}@noMerge(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @c()
; CHECK: call void @c()
define void @noMerge(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @c() nomerge
  call void @a()
  ret void
right:
  call void @c() nomerge
  call void @b()
  ret void
}

; Other threads would join the call.
; CHECK-LABEL: define {{.*}}@convergent(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @c()
; CHECK: call void @c()
define void @convergent(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @c() convergent
  call void @a()
  ret void
right:
  call void @c() convergent
  call void @b()
  ret void
}

; The second return would run the branch again.
; CHECK-LABEL: define {{.*}}@returnsTwice(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @c()
; CHECK: call void @c()
define void @returnsTwice(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @c() returns_twice
  call void @a()
  ret void
right:
  call void @c() returns_twice
  call void @b()
  ret void
}

; Lab frontends declare it without the attribute.
; CHECK-LABEL: define {{.*}}@returnsTwiceByName(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call i32 @_setjmp(
; CHECK: call i32 @_setjmp(
declare i32 @_setjmp(ptr)
define void @returnsTwiceByName(i1 %c, ptr %buffer) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = call i32 @_setjmp(ptr %buffer)
  call void @a()
  ret void
right:
  %r = call i32 @_setjmp(ptr %buffer)
  call void @b()
  ret void
}

; The text may count on its place.
; CHECK-LABEL: define {{.*}}@assembly(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void asm sideeffect "nop", ""()
; CHECK: call void asm sideeffect "nop", ""()
define void @assembly(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void asm sideeffect "nop", ""()
  call void @a()
  ret void
right:
  call void asm sideeffect "nop", ""()
  call void @b()
  ret void
}

; Another path needs the call where it is.
; CHECK-LABEL: define {{.*}}@sharedLeft(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @use(i32 1)
; CHECK: call void @use(i32 1)
define void @sharedLeft(i1 %c, i1 %d) {
entry:
  br i1 %d, label %left, label %choose
choose:
  call void @c()
  br i1 %c, label %left, label %right
left:
  call void @use(i32 1)
  call void @a()
  ret void
right:
  call void @use(i32 1)
  call void @b()
  ret void
}

; Another path needs the call where it is.
; CHECK-LABEL: define {{.*}}@sharedRight(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @use(i32 1)
; CHECK: call void @use(i32 1)
define void @sharedRight(i1 %c, i1 %d) {
entry:
  br i1 %d, label %right, label %choose
choose:
  call void @c()
  br i1 %c, label %left, label %right
left:
  call void @use(i32 1)
  call void @a()
  ret void
right:
  call void @use(i32 1)
  call void @b()
  ret void
}

; --- Sinking

; All that both end with moves, in its order.
; CHECK-LABEL: define {{.*}}@sunk(
; CHECK: end:
; CHECK-NEXT: phi i32
; CHECK-NEXT: add i32
; CHECK-NEXT: call void @use
; CHECK-NEXT: ret void
define void @sunk(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = add nsw i32 %x, 1
  call void @use(i32 %l)
  br label %end
right:
  call void @b()
  %r = add i32 %y, 1
  call void @use(i32 %r)
  br label %end
end:
  ret void
}

; The value of a store may differ.
; CHECK-LABEL: define {{.*}}@sunkStore(
; CHECK: end:
; CHECK-NEXT: phi i32
; CHECK-NEXT: store i32
define void @sunkStore(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  store i32 1, ptr %p
  br label %end
right:
  call void @b()
  store i32 2, ptr %p
  br label %end
end:
  ret void
}

; The same operands need no phi.
; CHECK-LABEL: define {{.*}}@sunkAlike(
; CHECK: end:
; CHECK-NEXT: call void @c()
define void @sunkAlike(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @c()
  br label %end
right:
  call void @b()
  call void @c()
  br label %end
end:
  ret void
}

; The results differ.
; CHECK-LABEL: define {{.*}}@sinksOtherOperation(
; CHECK: %l = add i32 %x, 1
; CHECK: %r = sub i32 %x, 1
; CHECK-NEXT: br label %end
define i32 @sinksOtherOperation(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = add i32 %x, 1
  br label %end
right:
  call void @b()
  %r = sub i32 %x, 1
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

; Behind a phi, neither slot could be promoted.
; CHECK-LABEL: define {{.*}}@slotArgument(
; CHECK: call void @usePointer(ptr %p)
; CHECK: call void @usePointer(ptr %q)
; CHECK-NEXT: br label %end
define void @slotArgument(i1 %c) {
entry:
  %p = alloca i32
  %q = alloca i32
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @usePointer(ptr %p)
  br label %end
right:
  call void @b()
  call void @usePointer(ptr %q)
  br label %end
end:
  ret void
}

; A swifterror slot may not pass through a phi.
; CHECK-LABEL: define {{.*}}@errorSlots(
; CHECK: call void @mayFail(ptr swifterror %p)
; CHECK: call void @mayFail(ptr swifterror %q)
; CHECK-NEXT: br label %end
define void @errorSlots(i1 %c, ptr swifterror %p) {
entry:
  %q = alloca swifterror ptr
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @mayFail(ptr swifterror %p)
  br label %end
right:
  call void @b()
  call void @mayFail(ptr swifterror %q)
  br label %end
end:
  ret void
}

; The call would become indirect.
; CHECK-LABEL: define {{.*}}@otherCallee(
; CHECK: call void @c()
; CHECK: call void @a()
; CHECK-NEXT: br label %end
define void @otherCallee(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @c()
  br label %end
right:
  call void @b()
  call void @a()
  br label %end
end:
  ret void
}

; A bundle may need a constant.
; CHECK-LABEL: define {{.*}}@bundleOperand(
; CHECK: call void %f() [ "kcfi"(i32 1) ]
; CHECK: call void %f() [ "kcfi"(i32 2) ]
; CHECK-NEXT: br label %end
define void @bundleOperand(i1 %c, ptr %f) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void %f() [ "kcfi"(i32 1) ]
  br label %end
right:
  call void @b()
  call void %f() [ "kcfi"(i32 2) ]
  br label %end
end:
  ret void
}

; An intrinsic may need a constant.
; CHECK-LABEL: define {{.*}}@intrinsicArgument(
; CHECK: call void @llvm.prefetch.p0(ptr %p, i32 0, i32 1, i32 1)
; CHECK: call void @llvm.prefetch.p0(ptr %p, i32 0, i32 2, i32 1)
; CHECK-NEXT: br label %end
define void @intrinsicArgument(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 1, i32 1)
  br label %end
right:
  call void @b()
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 2, i32 1)
  br label %end
end:
  ret void
}

; Alias analysis knows less about a phi.
; CHECK-LABEL: define {{.*}}@storeAddress(
; CHECK: store i32 0, ptr %p
; CHECK: store i32 0, ptr %q
; CHECK-NEXT: br label %end
define void @storeAddress(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  store i32 0, ptr %p
  br label %end
right:
  call void @b()
  store i32 0, ptr %q
  br label %end
end:
  ret void
}

; Alias analysis knows less about a phi.
; CHECK-LABEL: define {{.*}}@loadAddress(
; CHECK: %l = load i32, ptr %p
; CHECK: %r = load i32, ptr %q
; CHECK-NEXT: br label %end
define i32 @loadAddress(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = load i32, ptr %p
  br label %end
right:
  call void @b()
  %r = load i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

; Dividing by a phi is slower.
; CHECK-LABEL: define {{.*}}@secondOperand(
; CHECK: %l = udiv i32 %x, %y
; CHECK: %r = udiv i32 %x, %z
; CHECK-NEXT: br label %end
define i32 @secondOperand(i1 %c, i32 %x, i32 %y, i32 %z) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = udiv i32 %x, %y
  br label %end
right:
  call void @b()
  %r = udiv i32 %x, %z
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

; Later rules want the constant.
; CHECK-LABEL: define {{.*}}@constantOperand(
; CHECK: %l = shl i32 1, %x
; CHECK: %r = shl i32 2, %x
; CHECK-NEXT: br label %end
define i32 @constantOperand(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = shl i32 1, %x
  br label %end
right:
  call void @b()
  %r = shl i32 2, %x
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

; A phi has one type.
; CHECK-LABEL: define {{.*}}@operandTypes(
; CHECK: %l = zext i8 %x to i32
; CHECK: %r = zext i16 %y to i32
; CHECK-NEXT: br label %end
define i32 @operandTypes(i1 %c, i8 %x, i16 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = zext i8 %x to i32
  br label %end
right:
  call void @b()
  %r = zext i16 %y to i32
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

; Two phis cost more than one call saves.
; CHECK-LABEL: define {{.*}}@twoOperands(
; CHECK: call void @useTwo(i32 1, i32 2)
; CHECK: call void @useTwo(i32 3, i32 4)
; CHECK-NEXT: br label %end
define void @twoOperands(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @useTwo(i32 1, i32 2)
  br label %end
right:
  call void @b()
  call void @useTwo(i32 3, i32 4)
  br label %end
end:
  ret void
}

; The phi wants 0 from the left.
; CHECK-LABEL: define {{.*}}@leftResultUnused(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define i32 @leftResultUnused(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ 0, %left ], [ %r, %right ]
  ret i32 %v
}

; The phi wants 0 from the right.
; CHECK-LABEL: define {{.*}}@rightResultUnused(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define i32 @rightResultUnused(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ 0, %right ]
  ret i32 %v
}

; Each phi wants one of the results alone.
; CHECK-LABEL: define {{.*}}@separatePhis(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define void @separatePhis(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ 0, %right ]
  %w = phi i32 [ 0, %left ], [ %r, %right ]
  call void @useTwo(i32 %v, i32 %w)
  ret void
}

; Only one phi would be replaced.
; CHECK-LABEL: define {{.*}}@twoPhis(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define void @twoPhis(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  %w = phi i32 [ %l, %left ], [ %r, %right ]
  call void @useTwo(i32 %v, i32 %w)
  ret void
}

; The second phi needs one of the results alone.
; CHECK-LABEL: define {{.*}}@leftUsedTwice(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define void @leftUsedTwice(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  %w = phi i32 [ %l, %left ], [ 0, %right ]
  call void @useTwo(i32 %v, i32 %w)
  ret void
}

; The second phi needs one of the results alone.
; CHECK-LABEL: define {{.*}}@rightUsedTwice(
; CHECK: %l = call i32 @get()
; CHECK: %r = call i32 @get()
; CHECK-NEXT: br label %end
define void @rightUsedTwice(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br label %end
right:
  call void @b()
  %r = call i32 @get()
  br label %end
end:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  %w = phi i32 [ 0, %left ], [ %r, %right ]
  call void @useTwo(i32 %v, i32 %w)
  ret void
}

; Once the branches are folded, the phi is still that of another block.
; CHECK-LABEL: define {{.*}}@joinedElsewhere(
; CHECK: ret i32 7
define i32 @joinedElsewhere(i1 %c, i1 %d) {
entry:
  br i1 %d, label %choose, label %other
choose:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call i32 @get()
  br i1 true, label %end, label %deadLeft
right:
  call void @b()
  %r = call i32 @get()
  br i1 true, label %end, label %deadRight
end:
  ret i32 1
deadLeft:
  br label %other
deadRight:
  br label %other
other:
  %v = phi i32 [ 7, %entry ], [ %l, %deadLeft ], [ %r, %deadRight ]
  ret i32 %v
}

; The other way out of %left needs the call too.
; CHECK-LABEL: define {{.*}}@conditionalSource(
; CHECK: call void @c()
; CHECK: br i1 %d, label %end, label %out
; CHECK: call void @c()
define void @conditionalSource(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @c()
  br i1 %d, label %end, label %out
right:
  call void @b()
  call void @c()
  br label %end
end:
  call void @use(i32 0)
  ret void
out:
  ret void
}

; %left has nothing to give.
; CHECK-LABEL: define {{.*}}@emptySource(
; CHECK: call void @c()
; CHECK: br label %end
define void @emptySource(i1 %c, ptr %p) {
entry:
  store ptr blockaddress(@emptySource, %left), ptr %p
  br i1 %c, label %left, label %right
left:
  br label %end
right:
  call void @c()
  br label %end
end:
  ret void
}

; Nothing is saved, and a jump to the address would run the call.
; CHECK-LABEL: define {{.*}}@oneSource(
; CHECK: store ptr blockaddress(@oneSource, %end), ptr %p
; CHECK: br label %end
define void @oneSource(ptr %p) {
entry:
  store ptr blockaddress(@oneSource, %end), ptr %p
  br label %end
end:
  ret void
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@nineSources(
; CHECK: call void @use(i32 8)
define void @nineSources(i32 %x) {
entry:
  switch i32 %x, label %s0 [ i32 1, label %s1 i32 2, label %s2 i32 3, label %s3 i32 4, label %s4 i32 5, label %s5 i32 6, label %s6 i32 7, label %s7 i32 8, label %s8 ]
s0:
  call void @use(i32 0)
  br label %end
s1:
  call void @use(i32 1)
  br label %end
s2:
  call void @use(i32 2)
  br label %end
s3:
  call void @use(i32 3)
  br label %end
s4:
  call void @use(i32 4)
  br label %end
s5:
  call void @use(i32 5)
  br label %end
s6:
  call void @use(i32 6)
  br label %end
s7:
  call void @use(i32 7)
  br label %end
s8:
  call void @use(i32 8)
  br label %end
end:
  ret void
}

; The first call would move into the loop.
; CHECK-LABEL: define {{.*}}@intoLoop(
; CHECK: call void @c()
; CHECK: call void @c()
define void @intoLoop() {
entry:
  call void @c()
  br label %loop
loop:
  %more = call i1 @test()
  br i1 %more, label %again, label %out
again:
  call void @c()
  br label %loop
out:
  ret void
}

; Folding makes %second a loop of one block.
; CHECK-LABEL: define {{.*}}@intoItself(
; CHECK: call void @c()
; CHECK: call void @a()
; CHECK: call void @c()
define void @intoItself() {
entry:
  call void @c()
  br i1 false, label %first, label %second
second:
  call void @a()
  br label %first
first:
  call void @c()
  br label %second
}
