; Selects, intrinsics, divisions and switches that the facts at their place simplify, each with its limits.
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s
declare void @use(...)

; CHECK-LABEL: @selectOnEachSide(
; CHECK-NOT: select
; CHECK: @use(ptr %p)
; CHECK: @use(ptr %q)
define void @selectOnEachSide(i1 %c, ptr %p, ptr %q) {
  %v = select i1 %c, ptr %p, ptr %q
  br i1 %c, label %then, label %else
then:
  call void (...) @use(ptr %v)
  ret void
else:
  call void (...) @use(ptr %v)
  ret void
}

; As Rust's `Range::next` leaves it.
; CHECK-LABEL: @optionalStep(
; CHECK: %next = add {{.*}}i8 %i, 1
define void @optionalStep(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %more = icmp ult i8 %i, %n
  %step = zext i1 %more to i8
  %next = add i8 %i, %step
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The sum is also used where %c is false, and the division would be by zero on the way.
; CHECK-LABEL: @notForOneUse(
; CHECK: %sum = add i8 %x, %step
; CHECK: %quotient = udiv i8 %x, %divisor
define void @notForOneUse(i1 %c, i8 %x, i8 %y) {
  %step = zext i1 %c to i8
  %sum = add i8 %x, %step
  %divisor = select i1 %c, i8 %y, i8 1
  %quotient = udiv i8 %x, %divisor
  br i1 %c, label %then, label %else
then:
  call void (...) @use(i8 %sum, i8 %quotient)
  ret void
else:
  call void (...) @use(i8 %sum)
  ret void
}

; A constant on the back edge would hide the step.
; CHECK-LABEL: @twoRounds(
; CHECK: [ %next, %loop ]
define void @twoRounds() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp eq i8 %next, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @checks(
; CHECK: [[SUM:%.*]] = add nuw i8 %small, 100
; CHECK: call { i8, i1 } @llvm.sadd.with.overflow.i8
; CHECK: [[DIFFERENCE:%.*]] = sub nuw i8 %b, %a
; CHECK: %mayStop = call i8 @llvm.usub.sat.i8
; CHECK: %unknown = call i8 @llvm.smin.i8
; CHECK: @use(i8 [[SUM]], i1 false, { i8, i1 } %signed, i8 [[DIFFERENCE]], i8 %mayStop, i8 %a, i8 %b, i8 %unknown, i8 %a)
define void @checks(i8 range(i8 0, 100) %small, i8 %a, i8 %b) {
  %below = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %below)
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %small, i8 100)
  %sum = extractvalue { i8, i1 } %pair, 0
  %overflows = extractvalue { i8, i1 } %pair, 1
  %signed = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %small, i8 100)
  %difference = call i8 @llvm.usub.sat.i8(i8 %b, i8 %a)
  %mayStop = call i8 @llvm.usub.sat.i8(i8 %a, i8 %b)
  %least = call i8 @llvm.umin.i8(i8 %a, i8 %b)
  %most = call i8 @llvm.umax.i8(i8 %a, i8 %b)
  %unknown = call i8 @llvm.smin.i8(i8 %a, i8 %b)
  %rest = urem i8 %a, %b
  call void (...) @use(i8 %sum, i1 %overflows, { i8, i1 } %signed, i8 %difference, i8 %mayStop, i8 %least, i8 %most, i8 %unknown, i8 %rest)
  ret void
}

; CHECK-LABEL: @wholePair(
; CHECK: [[PRODUCT:%.*]] = mul nsw i8 %small, 3
; CHECK-NEXT: insertvalue { i8, i1 } poison, i8 [[PRODUCT]], 0
; CHECK-NEXT: insertvalue { i8, i1 } {{.*}}, i1 false, 1
define { i8, i1 } @wholePair(i8 range(i8 -9, 9) %small) {
  %pair = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %small, i8 3)
  ret { i8, i1 } %pair
}

; CHECK-LABEL: @divisions(
; CHECK: udiv i32
; CHECK: %wideDividend = udiv i64
; CHECK: %wideDivisor = udiv i64
; CHECK: %float = uitofp nneg i64 %a
; CHECK: %large = uitofp i64 %any
define void @divisions(i64 range(i64 0, 4294967296) %a, i64 range(i64 0, 99) %b, i64 %any) {
  %narrow = udiv i64 %a, %b
  %wideDividend = udiv i64 %any, %b
  %wideDivisor = udiv i64 %a, %any
  %float = uitofp i64 %a to double
  %large = uitofp i64 %any to double
  call void (...) @use(i64 %narrow, i64 %wideDividend, i64 %wideDivisor, double %float, double %large)
  ret void
}

; CHECK-LABEL: @allCases(
; CHECK: switch i8 %two, label %entry.impossible
; CHECK: switch i8 %three, label %other
; CHECK: other:
; CHECK-NEXT: ret i8 2
define i8 @allCases(i8 range(i8 0, 2) %two, i8 range(i8 0, 3) %three) {
entry:
  switch i8 %two, label %other [ i8 0, label %zero  i8 1, label %one ]
one:
  switch i8 %three, label %other [ i8 0, label %zero  i8 1, label %zero ]
zero:
  ret i8 0
other:
  ret i8 2
}

; CHECK-LABEL: @brokenAssumption(
; CHECK-NEXT: unreachable
define void @brokenAssumption(i8 range(i8 0, 2) %x) {
  %c = icmp eq i8 %x, 7
  call void @llvm.assume(i1 %c)
  call void (...) @use()
  ret void
}

; `or disjoint` of two that are true would be poison.
; CHECK-LABEL: @disjointConditions(
; CHECK: %either = or i1 %small, true
define void @disjointConditions(i8 %x, i1 %again) {
entry:
  br label %loop
loop:
  %last = phi i1 [ false, %entry ], [ %either, %loop ]
  call void (...) @use(i1 %last)
  %small = icmp ult i8 %x, 5
  %large = icmp ugt i8 %x, 4
  %either = or disjoint i1 %small, %large
  br i1 %again, label %loop, label %end
end:
  ret void
}
