; RUN: miniopt -jump-threading %s | %valid | FileCheck %s
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare i32 @personality(...)
declare i32 @llvm.smax.i32(i32, i32)

; --- What is known on an edge

; CHECK-LABEL: define {{.*}}@constantEntry(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %yes
define i32 @constantEntry(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  %t = icmp eq i32 %p, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %x may be anything.
; CHECK-LABEL: define {{.*}}@unknownOperand(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @unknownOperand(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ 6, %right ]
  %t = icmp eq i32 %p, %x
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@andFalse(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %no
define i32 @andFalse(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ false, %left ], [ %d, %right ]
  %t = and i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@andTrue(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @andTrue(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %t = and i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@orTrue(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %yes
define i32 @orTrue(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %t = or i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@orFalse(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @orFalse(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ false, %left ], [ %d, %right ]
  %t = or i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@xorTrue(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @xorTrue(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %t = xor i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@xorFalse(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @xorFalse(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ false, %left ], [ %d, %right ]
  %t = xor i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@orUndef(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @orUndef(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ undef, %left ], [ %d, %right ]
  %t = or i1 %p, %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@selectKnown(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %no
define i32 @selectKnown(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %t = select i1 %p, i1 false, i1 %d
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %d decides.
; CHECK-LABEL: define {{.*}}@selectUnknown(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @selectUnknown(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %t = select i1 %d, i1 %p, i1 false
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The condition is a constant, but not a known one.
; CHECK-LABEL: define {{.*}}@selectOnAddress(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @selectOnAddress(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ ptrtoint (ptr @get to i1), %left ], [ %d, %right ]
  %t = select i1 %p, i1 true, i1 false
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The branch and the copy of the freeze must agree.
; CHECK-LABEL: define {{.*}}@frozenUndef(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @frozenUndef(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i1 [ undef, %left ], [ %d, %right ]
  %t = freeze i1 %p
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Calls are not evaluated.
; CHECK-LABEL: define {{.*}}@callResult(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @callResult(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  %m = call i32 @llvm.smax.i32(i32 %p, i32 1)
  %t = icmp eq i32 %m, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@longChain(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @longChain(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  %q0 = add i32 %p, 1
  %q1 = add i32 %q0, 1
  %q2 = add i32 %q1, 1
  %q3 = add i32 %q2, 1
  %q4 = add i32 %q3, 1
  %t = icmp eq i32 %q4, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@impliedRange(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %yes
define i32 @impliedRange(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp sgt i32 %x, 9
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp sgt i32 %x, 3
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@impliedInverse(
; CHECK: call void @a()
; CHECK-NOT: label %test
; CHECK: br label %no
define i32 @impliedInverse(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, %y
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp sge i32 %x, %y
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %x may be 10 or 30.
; CHECK-LABEL: define {{.*}}@openRange(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @openRange(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp sgt i32 %x, 9
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp ult i32 %x, 20
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Nothing is known of %y.
; CHECK-LABEL: define {{.*}}@otherSubject(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @otherSubject(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp sgt i32 %x, 9
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp sgt i32 %y, 9
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Nothing is known of %z.
; CHECK-LABEL: define {{.*}}@otherBound(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @otherBound(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y, i32 %z) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, %y
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp slt i32 %x, %z
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The signs may differ.
; CHECK-LABEL: define {{.*}}@otherPredicate(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @otherPredicate(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, %y
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp ult i32 %x, %y
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Nothing is known of %y.
; CHECK-LABEL: define {{.*}}@variableEarlierBound(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @variableEarlierBound(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, %y
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp slt i32 %x, 3
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Nothing is known of %y.
; CHECK-LABEL: define {{.*}}@variableLaterBound(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @variableLaterBound(i1 %c, i1 %d, i32 %x, i8 %way, i32 %y) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, 3
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp slt i32 %x, %y
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The block computes the bound.
; CHECK-LABEL: define {{.*}}@computedBound(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @computedBound(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp slt i32 %x, 3
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %bound = add i32 %x, %x
  %t = icmp slt i32 %x, %bound
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Ranges have 64 bits.
; CHECK-LABEL: define {{.*}}@wideBound(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @wideBound(i1 %c, i1 %d, i32 %x, i8 %way, i128 %w) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp ult i128 %w, 18446744073709551617
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp eq i128 %w, 0
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; An add is no compare.
; CHECK-LABEL: define {{.*}}@arithmeticOnSubject(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @arithmeticOnSubject(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  %earlier = icmp sgt i32 %x, 9
  br i1 %earlier, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %s = add i32 %x, 3
  %t = trunc i32 %s to i1
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %c may be false in %left.
; CHECK-LABEL: define {{.*}}@sourceWithTwoWaysIn(
; CHECK: br i1 %c, label %yes, label %no
define i32 @sourceWithTwoWaysIn(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %left, label %right
right:
  call void @b()
  br i1 %d, label %left, label %test
left:
  call void @a()
  call void @a()
  call void @a()
  br label %test
test:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %c may be either.
; CHECK-LABEL: define {{.*}}@bothEdges(
; CHECK: br i1 %c, label %yes, label %no
define i32 @bothEdges(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %test, label %test
test:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; A switch has no true edge.
; CHECK-LABEL: define {{.*}}@afterSwitch(
; CHECK: br i1 %c, label %yes, label %no
define i32 @afterSwitch(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  switch i1 %c, label %test [ i1 true, label %other ]
other:
  call void @a()
  br label %test
test:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; What the source itself decides is known.
; CHECK-LABEL: define {{.*}}@ownBranchCounts(
; CHECK: left:
; CHECK-NOT: label %test,
; CHECK: right:
define i32 @ownBranchCounts(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %d, label %left, label %right
left:
  br i1 %c, label %test, label %no
right:
  call void @b()
  br label %test
test:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; A switch decides no compare.
; CHECK-LABEL: define {{.*}}@nothingDecided(
; CHECK: %t = icmp eq i32 %x, 7
define i32 @nothingDecided(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  switch i32 %x, label %test [ i32 1, label %other ]
other:
  call void @a()
  br label %test
test:
  %t = icmp eq i32 %x, 7
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; --- What may be copied

; There is nothing to skip.
; CHECK-LABEL: define {{.*}}@noBranch(
; CHECK: br label %end
define void @noBranch(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br label %end
end:
  call void @b()
  ret void
}

; After the threading, two ways still lead to %test.
; CHECK-LABEL: define {{.*}}@otherPhisStay(
; CHECK: %t = phi i1
define i32 @otherPhisStay(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  switch i32 %x, label %left [ i32 1, label %right  i32 2, label %test ]
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ], [ %c, %entry ]
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The copy would cost more than the branch.
; CHECK-LABEL: define {{.*}}@large(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @large(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  call void @c()
  call void @c()
  call void @c()
  %t = icmp eq i32 %p, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The call must stay the only one.
; CHECK-LABEL: define {{.*}}@unique(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @unique(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  call void @c() noduplicate
  %t = icmp eq i32 %p, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; A slot behind a phi has no lifetime markers, and cannot be promoted.
; CHECK-LABEL: define {{.*}}@slot(
; CHECK: call void @a()
; CHECK-NEXT: br label %test{{$}}
define i32 @slot(i1 %c, i1 %d, i32 %x, i8 %way) {
entry:
  switch i8 %way, label %start [ i8 1, label %yes  i8 2, label %no ]
start:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi i32 [ 5, %left ], [ %x, %right ]
  %slot = alloca i32
  %t = icmp eq i32 %p, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The loop would get a second entry.
; CHECK-LABEL: define {{.*}}@throughHeader(
; CHECK: %t = phi i1 [ true, %entry ], [ %d, %body ]
define i32 @throughHeader(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br label %test
test:
  %t = phi i1 [ true, %entry ], [ %d, %body ]
  br i1 %t, label %body, label %no
body:
  call void @a()
  br i1 %c, label %test, label %yes
yes:
  ret i32 1
no:
  ret i32 0
}

; The loop would get a second edge from outside.
; CHECK-LABEL: define {{.*}}@intoHeader(
; CHECK: br label %test
define i32 @intoHeader(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ]
  br i1 %t, label %loop, label %no
loop:
  call void @b()
  br i1 %d, label %loop, label %yes
yes:
  ret i32 1
no:
  ret i32 0
}

; Exceptions enter it.
; CHECK-LABEL: define {{.*}}@landingPad(
; CHECK: %t = phi i1 [ true, %entry ], [ %d, %right ]
define i32 @landingPad(i1 %d) personality ptr @personality {
entry:
  invoke void @a() to label %right unwind label %pad
right:
  invoke void @b() to label %no unwind label %pad
pad:
  %t = phi i1 [ true, %entry ], [ %d, %right ]
  %e = landingpad { ptr, i32 } cleanup
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The address is that of the original.
; CHECK-LABEL: define {{.*}}@fromIndirectBranch(
; CHECK: indirectbr ptr %q, [label %test]
; CHECK: %t = phi i1 [ true, %left ], [ %d, %right ]
define i32 @fromIndirectBranch(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  indirectbr ptr %q, [label %test]
right:
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ]
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The edges of a callbr stay.
; CHECK-LABEL: define {{.*}}@fromAsmGoto(
; CHECK: %t = phi i1 [ true, %left ], [ %d, %right ]
define i32 @fromAsmGoto(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %left, label %right
left:
  callbr void asm "", "!i"() to label %no [label %test]
right:
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ]
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Nothing is gained.
; CHECK-LABEL: define {{.*}}@fromDeadBlock(
; CHECK: left:
; CHECK: %t = phi i1 [ true, %left ], [ %d, %right ]
define i32 @fromDeadBlock(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %right, label %no
left:
  br label %test
right:
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ]
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Other passes decide this without a copy.
; CHECK-LABEL: define {{.*}}@oneWayIn(
; CHECK: br i1 %c, label %yes, label %no
define i32 @oneWayIn(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  br i1 %c, label %test, label %no
test:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %test changes first, so that one copy of %next serves it and its copy.
; CHECK-LABEL: define {{.*}}@sourceIsThreadedToo(
; CHECK: call void @c()
; CHECK: call void @c()
; CHECK-NOT: call void @c()
; CHECK: }
define i32 @sourceIsThreadedToo(i1 %c, i1 %d, i32 %x, ptr %q) {
entry:
  %x1 = call i1 @test()
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br i1 %d, label %test, label %next
test:
  %t = phi i1 [ true, %left ], [ %x1, %right ]
  br i1 %t, label %next, label %no
next:
  %u = phi i1 [ true, %test ], [ %x1, %right ]
  call void @c()
  br i1 %u, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; Control flow among funclets is left alone.
; CHECK-LABEL: define {{.*}}@funclets(
; CHECK: %t = phi i1 [ true, %left ], [ %d, %right ]
define i32 @funclets(i1 %c, i1 %d) personality ptr @personality {
entry:
  invoke void @a() to label %start unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
start:
  br i1 %c, label %left, label %right
left:
  br label %test
right:
  br label %test
test:
  %t = phi i1 [ true, %left ], [ %d, %right ]
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The cycle has two entries, so %second is looked at before %first, though neither counts as a header.
; CHECK-LABEL: define {{.*}}@cycleWithTwoEntries(
; CHECK: call void @a()
define void @cycleWithTwoEntries(i1 %c) {
entry:
  br i1 %c, label %head, label %second
head:
  %h = call i1 @test()
  br i1 %h, label %first, label %side
side:
  %s = call i1 @test()
  br label %first
first:
  %p = phi i1 [ true, %head ], [ %s, %side ]
  br i1 %p, label %second, label %end
second:
  %q = phi i1 [ true, %first ], [ %c, %entry ]
  br i1 %q, label %latch, label %end
latch:
  call void @a()
  br label %head
end:
  ret void
}

; The copy would divide at run time, where the NaN may have the other sign than the branch was told.
; CHECK-LABEL: define {{.*}}@signOfNaN(
; CHECK-NOT: .thread
; CHECK: br i1 %negative
; CHECK-NOT: .thread
; CHECK: ret i64 0
define i64 @signOfNaN(i32 %which, double %x) {
entry:
  switch i32 %which, label %test [ i32 1, label %zero
                                   i32 2, label %infinite ]
zero:
  br label %test
infinite:
  br label %test
test:
  %p = phi double [ 0.0, %zero ], [ 0x7FF0000000000000, %infinite ], [ %x, %entry ]
  %nan = fdiv double %p, %p
  %bits = bitcast double %nan to i64
  %negative = icmp slt i64 %bits, 0
  br i1 %negative, label %yes, label %no
no:
  ret i64 %bits
yes:
  ret i64 0
}
