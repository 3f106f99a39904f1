; Compares that do not follow from what is known.
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s
declare void @llvm.assume(i1)
declare void @use(...)
declare i1 @more()

; All three may be equal.
; CHECK-LABEL: @noGap(
; CHECK: ret i1 %r
define i1 @noGap(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ule i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ule i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; Both are only below %b.
; CHECK-LABEL: @wrongSide(
; CHECK: ret i1 %r
define i1 @wrongSide(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ult i8 %c, %b
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; %a may be negative.
; CHECK-LABEL: @mixedOrders(
; CHECK: ret i1 %r
define i1 @mixedOrders(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp slt i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ult i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; %a may be above %b.
; CHECK-LABEL: @onlyNotEqual(
; CHECK: ret i1 %r
define i1 @onlyNotEqual(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ne i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ule i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; %b may be %a + 1.
; CHECK-LABEL: @twoOn(
; CHECK: ret i1 %r
define i1 @twoOn(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %v = add i8 %a, 2
  %r = icmp ule i8 %v, %b
  ret i1 %r
}

; %a may be -1.
; CHECK-LABEL: @sumWraps(
; CHECK: ret i1 %r
define i1 @sumWraps(i8 %a, i8 %b, i8 %c) {
  %v = add nsw i8 %a, 1
  %r = icmp ugt i8 %v, %a
  ret i1 %r
}

; %b may be -128.
; CHECK-LABEL: @signedSumWraps(
; CHECK: ret i1 %r
define i1 @signedSumWraps(i8 %a, i8 %b, i8 %c) {
  %v = add nuw i8 %a, -1
  %w = add i8 %b, -1
  %r = icmp slt i8 %w, %b
  ret i1 %r
}

; %a may be 0.
; CHECK-LABEL: @predecessorWraps(
; CHECK: ret i1 %r
define i1 @predecessorWraps(i8 %a, i8 %b, i8 %c) {
  %v = add i8 %a, -1
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; %b may be the greater.
; CHECK-LABEL: @differenceWraps(
; CHECK: ret i1 %r
define i1 @differenceWraps(i8 %a, i8 %b, i8 %c) {
  %v = sub nsw i8 %a, %b
  %r = icmp ule i8 %v, %a
  ret i1 %r
}

; %a may be 0.
; CHECK-LABEL: @halfOfZero(
; CHECK: ret i1 %r
define i1 @halfOfZero(i8 %a, i8 %b, i8 %c) {
  %v = lshr i8 %a, 1
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; %b may be 1.
; CHECK-LABEL: @quotientByOne(
; CHECK: ret i1 %r
define i1 @quotientByOne(i8 %a, i8 %b, i8 %c) {
  %v = udiv i8 %a, %b
  %fact0 = icmp ne i8 %a, 0
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ne i8 %b, 0
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; %a may be negative.
; CHECK-LABEL: @maskOfNegative(
; CHECK: ret i1 %r
define i1 @maskOfNegative(i8 %a, i8 %b, i8 %c) {
  %v = and i8 %a, %b
  %r = icmp sle i8 %v, %a
  ret i1 %r
}

; %a may be -1.
; CHECK-LABEL: @productWraps(
; CHECK: ret i1 %r
define i1 @productWraps(i8 %a, i8 %b, i8 %c) {
  %v = mul nsw i8 %a, 3
  %r = icmp uge i8 %v, %a
  ret i1 %r
}

; %b may be 0.
; CHECK-LABEL: @productWithZero(
; CHECK: ret i1 %r
define i1 @productWithZero(i8 %a, i8 %b, i8 %c) {
  %v = mul nuw i8 %a, %b
  %r = icmp uge i8 %v, %a
  ret i1 %r
}

; %b may be negative.
; CHECK-LABEL: @minimumOfOtherOrder(
; CHECK: ret i1 %r
define i1 @minimumOfOtherOrder(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.smin.i8(i8 %a, i8 %b)
  %r = icmp ule i8 %v, %a
  ret i1 %r
}

; %b may be the maximum.
; CHECK-LABEL: @belowMaximum(
; CHECK: ret i1 %r
define i1 @belowMaximum(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.umax.i8(i8 %a, i8 %b)
  %fact0 = icmp ult i8 %c, %v
  call void @llvm.assume(i1 %fact0)
  %r = icmp ult i8 %c, %a
  ret i1 %r
}

; %a may be 0.
; CHECK-LABEL: @saturatedAtZero(
; CHECK: ret i1 %r
define i1 @saturatedAtZero(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.usub.sat.i8(i8 %a, i8 1)
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; %a may be negative.
; CHECK-LABEL: @widenedOtherWay(
; CHECK: ret i1 %r
define i1 @widenedOtherWay(i8 %a, i8 %b, i8 %c) {
  %v = zext i8 %a to i32
  %w = zext i8 %b to i32
  %fact0 = icmp slt i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %r = icmp slt i32 %v, %w
  ret i1 %r
}

; The high bits may decide.
; CHECK-LABEL: @truncated(
; CHECK: ret i1 %r
define i1 @truncated(i16 %a, i16 %b) {
  %v = trunc i16 %a to i8
  %w = trunc i16 %b to i8
  %fact0 = icmp ult i16 %a, %b
  call void @llvm.assume(i1 %fact0)
  %r = icmp ult i8 %v, %w
  ret i1 %r
}

; %a may be -1.
; CHECK-LABEL: @wrappedRange(
; CHECK: ret i1 %r
define i1 @wrappedRange(i8 range(i8 -3, 4) %a) {
  %r = icmp ult i8 %a, 4
  ret i1 %r
}

; %v may be 5.
; CHECK-LABEL: @secondInterval(
; CHECK: ret i1 %r
define i1 @secondInterval(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 2, i8 5, i8 7}
  %r = icmp ult i8 %v, 2
  ret i1 %r
}

; An object may lie at 0 there.
; CHECK-LABEL: @otherSpace(
; CHECK: ret i1 %r
define i1 @otherSpace(ptr addrspace(1) dereferenceable(1) %p) {
  %r = icmp eq ptr addrspace(1) %p, null
  ret i1 %r
}

; Null is aligned.
; CHECK-LABEL: @otherBundle(
; CHECK: ret i1 %r
define i1 @otherBundle(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; Pointers may have 32 bits.
; CHECK-LABEL: @largeAddress(
; CHECK: ret i1 %r
define i1 @largeAddress(ptr nonnull %p, i1 %c) {
  %v = select i1 %c, ptr %p, ptr inttoptr (i64 4294967296 to ptr)
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; %a may be 3.
; CHECK-LABEL: @lowBit(
; CHECK: ret i1 %r
define i1 @lowBit(i8 %a) {
  %t = trunc i8 %a to i1
  call void @llvm.assume(i1 %t)
  %r = icmp eq i8 %a, 1
  ret i1 %r
}

; The sum has wrapped, and is not bounded as if it had not.
; CHECK-LABEL: @sumOverflowed(
; CHECK: ret i1 %r
define i1 @sumOverflowed(i8 %a) {
  %p = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %a, i8 5)
  %v = extractvalue { i8, i1 } %p, 0
  %o = extractvalue { i8, i1 } %p, 1
  call void @llvm.assume(i1 %o)
  %r = icmp uge i8 %v, 5
  ret i1 %r
}

; The counter may wrap round.
; CHECK-LABEL: @stepWraps(
; CHECK: @use(i1 %r)
define void @stepWraps(i8 %s, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %s, %entry ], [ %next, %loop ]
  %r = icmp uge i8 %i, %s
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; %n may be 0.
; CHECK-LABEL: @firstRoundUntested(
; CHECK: @use(i1 %r)
define void @firstRoundUntested(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; %n may be odd.
; CHECK-LABEL: @stepsOverLimit(
; CHECK: @use(i1 %r)
define void @stepsOverLimit(i8 %s, i8 %n) {
entry:
  %enters = icmp ne i8 %n, 0
  br i1 %enters, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 2
  %again = icmp ne i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The loop goes on when the limit is reached.
; CHECK-LABEL: @leavesAtLimit(
; CHECK: @use(i1 %r)
define void @leavesAtLimit(i8 %s, i8 %n) {
entry:
  %enters = icmp ne i8 %n, 0
  br i1 %enters, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  %again = icmp eq i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; %s may be above %n.
; CHECK-LABEL: @startsPastLimit(
; CHECK: @use(i1 %r)
define void @startsPastLimit(i8 %s, i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %s, %entry ], [ %next, %body ]
  %again = icmp ne i8 %i, %n
  br i1 %again, label %body, label %done
body:
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  br label %loop
done:
  ret void
}

; If %s is -1, then %n is poison, and @use may never return.
; CHECK-LABEL: @limitMayBePoison(
; CHECK: @use(i1 %r)
define void @limitMayBePoison(i8 %s) {
entry:
  %n = add nuw i8 %s, 1
  br label %loop
loop:
  %i = phi i8 [ %s, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, -1
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The header's test does not end the loop, so the counter passes %n.
; CHECK-LABEL: @testInsideLoop(
; CHECK: @use(i1 %r)
define void @testInsideLoop(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %differs = icmp ne i8 %i, %n
  br i1 %differs, label %body, label %latch
body:
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  br label %latch
latch:
  %next = add i8 %i, 1
  br label %loop
}

; Each use of %a may see another value, so the difference may wrap.
; CHECK-LABEL: @undefOperand(
; CHECK: %d = sub i8 %a, %half
define i8 @undefOperand(i8 %a) {
  %half = lshr i8 %a, 1
  %d = sub i8 %a, %half
  ret i8 %d
}

; One arm of the select, and so one entry of the phi, has no bound.
; CHECK-LABEL: @oneIndexUnchecked(
; CHECK: ret i1 %r
define i1 @oneIndexUnchecked(i8 %a, i8 %b, i8 %n, i1 %c, i1 %d) {
entry:
  %first = icmp ult i8 %a, %n
  call void @llvm.assume(i1 %first)
  br i1 %d, label %choose, label %end
choose:
  %chosen = select i1 %c, i8 %a, i8 %b
  br label %end
end:
  %v = phi i8 [ %a, %entry ], [ %chosen, %choose ]
  %r = icmp ult i8 %v, %n
  ret i1 %r
}

; The second condition matters where the first is false, which leaves it open.
; CHECK-LABEL: @otherSide(
; CHECK: select i1 %small, i1 true, i1 %r
; CHECK: or i1 %small, %r
define void @otherSide(i8 %a) {
  %small = icmp ult i8 %a, 5
  %r = icmp ult i8 %a, 9
  %lazy = select i1 %small, i1 true, i1 %r
  %eager = or i1 %small, %r
  call void (...) @use(i1 %lazy, i1 %eager)
  ret void
}

; The size of 128 items is 0 too.
; CHECK-LABEL: @bytesWrap(
; CHECK: ret i1 %r
define i1 @bytesWrap(i8 noundef %count, i16 %size) {
entry:
  %n = zext i8 %count to i16
  %bytes = shl i16 %n, 9
  %empty = icmp eq i16 %bytes, 0
  br i1 %empty, label %end, label %allocate
allocate:
  br label %end
end:
  %capacity = phi i16 [ 0, %entry ], [ %n, %allocate ]
  %r = icmp ugt i16 %n, %capacity
  ret i1 %r
}

; %size may be 0.
; CHECK-LABEL: @emptyItems(
; CHECK: ret i1 %r
define i1 @emptyItems(i8 noundef %count, i16 %size) {
entry:
  %n = zext i8 %count to i16
  %bytes = mul nuw i16 %n, %size
  %empty = icmp eq i16 %bytes, 0
  br i1 %empty, label %end, label %allocate
allocate:
  br label %end
end:
  %capacity = phi i16 [ 0, %entry ], [ %n, %allocate ]
  %r = icmp ugt i16 %n, %capacity
  ret i1 %r
}

; The two edges give opposite answers.
; CHECK-LABEL: @edgesDisagree(
; CHECK: ret i1 %r
define i1 @edgesDisagree(i8 %a, i8 %n) {
entry:
  %below = icmp ult i8 %a, %n
  br i1 %below, label %end, label %above
above:
  br label %end
end:
  %v = phi i8 [ %a, %entry ], [ %n, %above ]
  %r = icmp ult i8 %v, %n
  ret i1 %r
}
