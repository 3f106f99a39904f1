; instcombine acts on each of these, but with care.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-i64:64"
@g = global i32 0
declare void @use(...)
declare double @pow(double, double)

; CHECK-LABEL: define {{.*}}@intervalInTheMiddle(
; CHECK: add i32 %x, -1{{$}}
; CHECK-NEXT: icmp ult i32 %{{.*}}, 9
define i1 @intervalInTheMiddle(i32 %x) {
  %notZero = icmp ne i32 %x, 0
  %small = icmp ult i32 %x, 10
  %r = and i1 %notZero, %small
  ret i1 %r
}

; The bound turns out to be 0 only at the end, and the `or` is visited before `x <u 0` has been folded.
; CHECK-LABEL: define {{.*}}@emptyInterval(
; CHECK: %[[TEST:.*]] = icmp slt i32 %x, 1
; CHECK-NEXT: @use(i1 %[[TEST]])
define void @emptyInterval(i32 %x, i32 %y, i1 %c) {
entry:
  br label %loop
loop:
  %bound = phi i32 [ 0, %entry ], [ %zero, %loop ]
  %small = icmp sle i32 %x, %bound
  %never = icmp ult i32 %x, %bound
  %either = or i1 %never, %small
  call void (...) @use(i1 %either)
  %zero = sub i32 %y, %y
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; The entry from the back edge has not been folded yet, and depends on no order.
; CHECK-LABEL: define {{.*}}@entryWithoutCompare(
; CHECK: %number = phi i32 [ 0, %entry ], [ 3, %loop ]
define void @entryWithoutCompare(i1 %c) {
entry:
  br label %loop
loop:
  %number = phi i32 [ 0, %entry ], [ %three, %loop ]
  %zero = icmp eq i32 %number, 0
  call void (...) @use(i1 %zero)
  %three = add i32 1, 2
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; The shift by -1 is poison, so the answer for `x < y` is free.
; CHECK-LABEL: define {{.*}}@poisonForOneOrder(
; CHECK: %r = icmp sgt i32 %x, %y
define i1 @poisonForOneOrder(i32 %x, i32 %y) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  %bit = shl i8 1, %order
  %r = icmp ne i8 %bit, 1
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@indexIntoArray(
; CHECK: %r = icmp slt i64 %i, 0
define i1 @indexIntoArray(ptr %p, i64 %i) {
  %element = getelementptr inbounds [4 x i32], ptr %p, i64 0, i64 %i
  %r = icmp ult ptr %element, %p
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@rightMayBeFurther(
; CHECK: = sub nsw i64 %i, %j
define i64 @rightMayBeFurther(ptr %p, i64 %i, i64 %j) {
  %left = getelementptr inbounds nuw i8, ptr %p, i64 %i
  %right = getelementptr inbounds nuw i8, ptr %p, i64 %j
  %to = ptrtoint ptr %left to i64
  %from = ptrtoint ptr %right to i64
  %r = sub i64 %to, %from
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@rightIsFurtherByConstant(
; CHECK: = shl i64 %i, 2
define i64 @rightIsFurtherByConstant(ptr %p, i64 %i) {
  %left = getelementptr nuw i32, ptr %p, i64 %i
  %right = getelementptr i8, ptr %p, i64 4
  %to = ptrtoint ptr %left to i64
  %from = ptrtoint ptr %right to i64
  %r = sub i64 %to, %from
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@gapBesideTwoIndices(
; CHECK: = sub i64 %i, %j
define i64 @gapBesideTwoIndices(ptr %p, i64 %i, i64 %j) {
  %left = getelementptr inbounds [4 x i8], ptr %p, i64 2, i64 %i
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %to = ptrtoint ptr %left to i64
  %from = ptrtoint ptr %right to i64
  %r = sub i64 %to, %from
  ret i64 %r
}

; The index may be -1, although the distance is not negative.
; CHECK-LABEL: define {{.*}}@gapHidesNegativeIndex(
; CHECK: = shl nsw i64 %i, 2
define i64 @gapHidesNegativeIndex(i64 %i, ptr %right) {
  %left = getelementptr inbounds [4 x i32], ptr %right, i64 1, i64 %i
  %to = ptrtoint ptr %left to i64
  %from = ptrtoint ptr %right to i64
  %r = sub nuw i64 %to, %from
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@specialCaseOnTheRight(
; CHECK: %general = shl i32 8, %x
; CHECK-NEXT: ret i32 %general
define i32 @specialCaseOnTheRight(i32 %x) {
  %zero = icmp eq i32 %x, 0
  %general = shl nuw i32 8, %x
  %r = select i1 %zero, i32 8, i32 %general
  ret i32 %r
}

; The subtrahend turns out to be 5 only at the end. Its `nuw` is broken in the special case.
; CHECK-LABEL: define {{.*}}@specialCaseOfDifference(
; CHECK: %notAbove = icmp
define void @specialCaseOfDifference(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %five = phi i32 [ 5, %entry ], [ %again, %loop ]
  %zero = icmp eq i32 %x, 0
  %special = sub i32 0, %five
  %general = sub nuw i32 %x, %five
  %r = select i1 %zero, i32 %special, i32 %general
  %notAbove = icmp ule i32 %r, %x
  call void (...) @use(i1 %notAbove)
  %again = add i32 2, 3
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define {{.*}}@evenPowerOfNegative(
; CHECK: ret double 4.0
define double @evenPowerOfNegative() {
  %r = call double @pow(double -2.0, double 2.0)
  ret double %r
}

; CHECK-LABEL: define {{.*}}@neighbourIsNoFreeze(
; CHECK: %[[FROZEN:.*]] = freeze double %a
; CHECK-NEXT: fmul double %[[FROZEN]], %[[FROZEN]]
define double @neighbourIsNoFreeze(double %a) {
  %minus = fneg double %a
  call void (...) @use(double %minus)
  %r = call double @llvm.pow.f64(double %a, double 2.0)
  ret double %r
}

; The bounds are known only at the end, and the `smax` is visited before the two `smin` have become one.
; CHECK-LABEL: define {{.*}}@twoUpperBounds(
; CHECK: @llvm.smin.i32(i32 %sum, i32 100)
define void @twoUpperBounds(i1 %c, i8 %m, i8 %n) {
entry:
  br label %loop
loop:
  %ceiling = phi i32 [ 100, %entry ], [ %again, %loop ]
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = add i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %floor = sub i32 -28, %ceiling
  %lower = call i32 @llvm.smin.i32(i32 %below, i32 %ceiling)
  %r = call i32 @llvm.smax.i32(i32 %lower, i32 %floor)
  call void (...) @use(i32 %r)
  %again = add i32 99, 1
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define {{.*}}@neighbourFreezesAnother(
; CHECK: %[[FROZEN:.*]] = freeze double %a
; CHECK-NEXT: fmul double %[[FROZEN]], %[[FROZEN]]
define double @neighbourFreezesAnother(double %a, double %b) {
  %frozen = freeze double %b
  call void (...) @use(double %frozen)
  %r = call double @llvm.pow.f64(double %a, double 2.0)
  ret double %r
}

; No select is made that could take the mark.
; CHECK-LABEL: define {{.*}}@armsAreEqual(
; CHECK-NOT: !unpredictable
; CHECK: ret i32
define i32 @armsAreEqual(i32 %x, i32 %y, i1 %c) {
  %first = add i32 %x, 3
  %second = add i32 %x, 3
  call void (...) @use(i32 %y)
  %r = select i1 %c, i32 %first, i32 %second, !unpredictable !{}
  ret i32 %r
}
