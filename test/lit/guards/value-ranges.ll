; A compare is decided only if its answer is certain.
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s
@g = global i8 0
@weak = extern_weak global i8
@elsewhere = addrspace(1) global i8 0
@alias = alias i8, getelementptr (i8, ptr @g, i64 8)
declare void @llvm.assume(i1)
declare void @check(i1)
declare ptr @find()
declare i32 @personality(...)
declare i8 @llvm.ctpop.i8(i8)
declare i16 @llvm.bswap.i16(i16)
declare i8 @llvm.abs.i8(i8, i1)
declare i8 @llvm.umin.i8(i8, i8)

; --- Arithmetic

; CHECK-LABEL: define {{.*}}@sumFits(
; CHECK: ret i1 true
define i1 @sumFits(i8 %x, i8 %y) {
  %a = and i8 %x, 63
  %v = add i8 %a, 1
  %r = icmp sgt i8 %v, 0
  ret i1 %r
}

; 127 + 1 is negative.
; CHECK-LABEL: define {{.*}}@sumWraps(
; CHECK: ret i1 %r
define i1 @sumWraps(i8 %x, i8 %y) {
  %low = and i8 %x, 127
  %v = add i8 %low, 1
  %r = icmp sgt i8 %v, 0
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@sumPromised(
; CHECK: ret i1 true
define i1 @sumPromised(i8 %x, i8 %y) {
  %low = and i8 %x, 127
  %v = add nsw i8 %low, 1
  %r = icmp sgt i8 %v, 0
  ret i1 %r
}

; 0 - 1 is 255.
; CHECK-LABEL: define {{.*}}@differenceWraps(
; CHECK: ret i1 %r
define i1 @differenceWraps(i8 %x, i8 %y) {
  %low = and i8 %x, 127
  %v = sub i8 %low, 1
  %r = icmp ult i8 %v, 127
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@unknownPromised(
; CHECK: ret i1 false
define i1 @unknownPromised(i8 %x, i8 %y) {
  %v = add nuw i8 %x, 1
  %r = icmp eq i8 %v, 0
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@undefHasItsWidth(
; CHECK: ret i1 true
define i1 @undefHasItsWidth(i1 %d) {
  %v = select i1 %d, i8 undef, i8 1
  %w = zext i8 %v to i32
  %r = icmp ult i32 %w, 256
  ret i1 %r
}

; The visitor erases the instruction at hand.
; CHECK-LABEL: define {{.*}}@maskRemoved(
; CHECK: ret i8 %low
define i8 @maskRemoved(i8 %x) {
  %low = lshr i8 %x, 4
  %r = and i8 %low, 15
  ret i8 %r
}

; The quotient may be negative.
; CHECK-LABEL: define {{.*}}@negativeDivisor(
; CHECK: ret i1 %r
define i1 @negativeDivisor(i8 %x, i8 %y) {
  %low = and i8 %x, 127
  %v = sdiv i8 %low, %y
  %r = icmp sge i8 %v, 0
  ret i1 %r
}

; -1 << 7 keeps its sign, though 128 is negative as a factor.
; CHECK-LABEL: define {{.*}}@shiftIntoSign(
; CHECK: ret i1 %r
define i1 @shiftIntoSign(i8 %x, i8 %y) {
  %a = or i8 %x, -1
  %v = shl nsw i8 %a, 7
  %r = icmp eq i8 %v, 127
  ret i1 %r
}

; Nothing is known beyond 64 bits.
; CHECK-LABEL: define {{.*}}@fromWide(
; CHECK: ret i1 %r
define i1 @fromWide(i128 %wide, i1 %d) {
  %w = trunc i128 %wide to i8
  %v = select i1 %d, i8 %w, i8 1
  %r = icmp eq i8 %v, 1
  ret i1 %r
}

; Ranges have 64 bits.
; CHECK-LABEL: define {{.*}}@wideRemainder(
; CHECK: %r = urem i128 18446744073709551619, 5
; CHECK-NEXT: ret i128 %r
define i128 @wideRemainder() {
  %r = urem i128 18446744073709551619, 5
  ret i128 %r
}

; A vector has no range.
; CHECK-LABEL: define {{.*}}@lanes(
; CHECK: %r = icmp ugt <2 x i8> %c, %y
; CHECK-NEXT: ret <2 x i1> %r
define <2 x i1> @lanes(<2 x i8> %x, <2 x i8> %y) {
  %a = urem <2 x i8> %x, %y
  %b = urem <2 x i8> %x, %a
  %c = urem <2 x i8> %x, %b
  %r = icmp ugt <2 x i8> %c, %y
  ret <2 x i1> %r
}

; CHECK-LABEL: define {{.*}}@bitCount(
; CHECK: ret i1 true
define i1 @bitCount(i8 %x, i8 %y) {
  %v = call i8 @llvm.ctpop.i8(i8 %x)
  %r = icmp ult i8 %v, 9
  ret i1 %r
}

; It may be anything.
; CHECK-LABEL: define {{.*}}@magnitude(
; CHECK: ret i1 %r
define i1 @magnitude(i8 %x, i8 %y) {
  %v = call i8 @llvm.abs.i8(i8 %x, i1 false)
  %r = icmp ult i8 %v, 9
  ret i1 %r
}

; It may be anything.
; CHECK-LABEL: define {{.*}}@swappedBytes(
; CHECK: ret i1 %r
define i1 @swappedBytes(i16 %x) {
  %v = call i16 @llvm.bswap.i16(i16 %x)
  %r = icmp ult i16 %v, 17
  ret i1 %r
}

; The ret must name the call.
; CHECK-LABEL: define {{.*}}@mustTail(
; CHECK: ret i8 %r
define i8 @mustTail(i8 %x, i8 %y) {
  %r = musttail call i8 @llvm.umin.i8(i8 %x, i8 0)
  ret i8 %r
}

; --- Conditions

; CHECK-LABEL: define {{.*}}@bounded(
; CHECK: ret i1 true
define i1 @bounded(i8 %x, i8 %y) {
entry:
  %c = icmp ult i8 %x, 5
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i8 %x, 5
  ret i1 %r
else:
  unreachable
}

; %x may be 3 or 4.
; CHECK-LABEL: define {{.*}}@open(
; CHECK: ret i1 %r
define i1 @open(i8 %x, i8 %y) {
entry:
  %c = icmp ult i8 %x, 5
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 4
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@differsFromZero(
; CHECK: ret i1 true
define i1 @differsFromZero(i8 %x, i8 %y) {
entry:
  %c = icmp ne i8 %x, 0
  br i1 %c, label %then, label %else
then:
  %r = icmp ugt i8 %x, 0
  ret i1 %r
else:
  unreachable
}

; %y need not be 0.
; CHECK-LABEL: define {{.*}}@differsFromVariable(
; CHECK: ret i1 %r
define i1 @differsFromVariable(i8 %x, i8 %y) {
entry:
  %c = icmp ne i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp ugt i8 %x, 0
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@throughSum(
; CHECK: ret i1 true
define i1 @throughSum(i8 %x, i8 %y) {
entry:
  %s = add nsw i8 %x, 1
  %c = icmp eq i8 %s, 5
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i8 %x, 4
  ret i1 %r
else:
  unreachable
}

; Only a sum is undone.
; CHECK-LABEL: define {{.*}}@throughProduct(
; CHECK: ret i1 %r
define i1 @throughProduct(i8 %x, i8 %y) {
entry:
  %s = mul i8 %x, 3
  %c = icmp eq i8 %s, 15
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i8 %x, 12
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@sameRelation(
; CHECK: ret i1 false
define i1 @sameRelation(i8 %x, i8 %y) {
entry:
  %c = icmp slt i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp sge i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; The signs may differ.
; CHECK-LABEL: define {{.*}}@signedThenUnsigned(
; CHECK: ret i1 %r
define i1 @signedThenUnsigned(i8 %x, i8 %y) {
entry:
  %c = icmp slt i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; The signs may differ.
; CHECK-LABEL: define {{.*}}@unsignedThenSigned(
; CHECK: ret i1 %r
define i1 @unsignedThenSigned(i8 %x, i8 %y) {
entry:
  %c = icmp ult i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@orderThenEquality(
; CHECK: ret i1 false
define i1 @orderThenEquality(i8 %x, i8 %y) {
entry:
  %c = icmp slt i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; They may be equal.
; CHECK-LABEL: define {{.*}}@weakerRelation(
; CHECK: ret i1 %r
define i1 @weakerRelation(i8 %x, i8 %y) {
entry:
  %c = icmp sle i8 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@bothHold(
; CHECK: ret i1 true
define i1 @bothHold(i8 %x, i1 %d, i1 %e) {
entry:
  %small = icmp ult i8 %x, 5
  %c = select i1 %small, i1 %d, i1 false
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 5
  ret i1 %r
else:
  unreachable
}

; The second test does not undo the first.
; CHECK-LABEL: define {{.*}}@signedMaximumKept(
; CHECK: ret i1 true
define i1 @signedMaximumKept(i8 %x, i8 %y) {
entry:
  %a = icmp slt i8 %x, 5
  %b = icmp ugt i8 %x, 0
  %c = and i1 %a, %b
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i8 %x, 9
  ret i1 %r
else:
  unreachable
}

; The second test does not undo the first.
; CHECK-LABEL: define {{.*}}@signedMinimumKept(
; CHECK: ret i1 true
define i1 @signedMinimumKept(i8 %x, i8 %y) {
entry:
  %a = icmp sgt i8 %x, -5
  %b = icmp ugt i8 %x, 0
  %c = and i1 %a, %b
  br i1 %c, label %then, label %else
then:
  %r = icmp sgt i8 %x, -9
  ret i1 %r
else:
  unreachable
}

; The second test does not undo the first.
; CHECK-LABEL: define {{.*}}@unsignedMaximumKept(
; CHECK: ret i1 true
define i1 @unsignedMaximumKept(i8 %x, i8 %y) {
entry:
  %a = icmp ult i8 %x, 200
  %b = icmp slt i8 %x, 100
  %c = and i1 %a, %b
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 210
  ret i1 %r
else:
  unreachable
}

; %e may have been chosen.
; CHECK-LABEL: define {{.*}}@selectIsNoAnd(
; CHECK: ret i1 %r
define i1 @selectIsNoAnd(i8 %x, i1 %d, i1 %e) {
entry:
  %small = icmp ult i8 %x, 5
  %c = select i1 %small, i1 %d, i1 %e
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 5
  ret i1 %r
else:
  unreachable
}

; %d may be the one.
; CHECK-LABEL: define {{.*}}@eitherHolds(
; CHECK: ret i1 %r
define i1 @eitherHolds(i8 %x, i1 %d, i1 %e) {
entry:
  %small = icmp ult i8 %x, 5
  %c = or i1 %small, %d
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 5
  ret i1 %r
else:
  unreachable
}

; %d may be the one.
; CHECK-LABEL: define {{.*}}@oneFails(
; CHECK: ret i1 %r
define i1 @oneFails(i8 %x, i1 %d, i1 %e) {
entry:
  %small = icmp ult i8 %x, 5
  %c = and i1 %small, %d
  br i1 %c, label %else, label %then
then:
  %r = icmp ult i8 %x, 5
  ret i1 %r
else:
  unreachable
}

; Either may be the true one.
; CHECK-LABEL: define {{.*}}@xorIsNoCompare(
; CHECK: ret i1 %r
define i1 @xorIsNoCompare(i8 %x, i1 %d, i1 %e) {
entry:
  %c = xor i1 %d, %e
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i1 %d, true
  ret i1 %r
else:
  unreachable
}

; Only a constant is taken off again.
; CHECK-LABEL: define {{.*}}@sumOfVariables(
; CHECK: ret i1 %r
define i1 @sumOfVariables(i8 %x, i8 %y) {
entry:
  %low = and i8 %y, 1
  %s = add i8 %x, %low
  %c = icmp eq i8 %s, 5
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 9
  ret i1 %r
else:
  unreachable
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@longSum(
; CHECK: ret i1 %r
define i1 @longSum(i8 %x, i8 %y) {
entry:
  %s1 = add i8 %x, 1
  %s2 = add i8 %s1, 1
  %s3 = add i8 %s2, 1
  %s4 = add i8 %s3, 1
  %s5 = add i8 %s4, 1
  %s6 = add i8 %s5, 1
  %s7 = add i8 %s6, 1
  %s8 = add i8 %s7, 1
  %c = icmp eq i8 %s8, 20
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i8 %x, 12
  ret i1 %r
else:
  unreachable
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@longCondition(
; CHECK: ret i1 %r
define i1 @longCondition(i8 %x, i1 %d, i1 %e) {
entry:
  %c0 = icmp ult i8 %x, 5
  %c1 = and i1 %c0, %d
  %c2 = and i1 %c1, %d
  %c3 = and i1 %c2, %d
  %c4 = and i1 %c3, %d
  %c5 = and i1 %c4, %d
  %c6 = and i1 %c5, %d
  %c = and i1 %c6, %d
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, 9
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@aboveLargest(
; CHECK: ret i1 false
define i1 @aboveLargest(i64 %x) {
  %r = icmp sgt i64 %x, 9223372036854775807
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@aboveAllOnes(
; CHECK: ret i1 false
define i1 @aboveAllOnes(i64 %x) {
  %r = icmp ugt i64 %x, -1
  ret i1 %r
}

; An invoke has no cases.
; CHECK-LABEL: define {{.*}}@afterInvoke(
; CHECK: ret i8 %x
define i8 @afterInvoke(i8 %x) personality ptr @personality {
entry:
  invoke void @check(i1 true) to label %out unwind label %pad
out:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 %x
}

; Ranges have 64 bits.
; CHECK-LABEL: define {{.*}}@wideCompare(
; CHECK: ret i1 %r
define i1 @wideCompare(i8 %x, i8 %y) {
entry:
  %w = zext i8 %x to i128
  %c = icmp ult i128 %w, 18446744073709551617
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i8 %x, 0
  ret i1 %r
else:
  unreachable
}

; CHECK-LABEL: define {{.*}}@assumed(
; CHECK: ret i1 true
define i1 @assumed(i8 %x, i8 %y) {
  %small = icmp ult i8 %x, 5
  call void @llvm.assume(i1 %small)
  %r = icmp ult i8 %x, 5
  ret i1 %r
}

; Another call says nothing.
; CHECK-LABEL: define {{.*}}@onlyPassed(
; CHECK: ret i1 %r
define i1 @onlyPassed(i8 %x, i8 %y) {
  %small = icmp ult i8 %x, 5
  call void @check(i1 %small)
  %r = icmp ult i8 %x, 5
  ret i1 %r
}

; %c may be either.
; CHECK-LABEL: define {{.*}}@bothEdges(
; CHECK: ret i1 %p
define i1 @bothEdges(i1 %c) {
entry:
  br i1 %c, label %end, label %end
end:
  %p = phi i1 [ %c, %entry ], [ %c, %entry ]
  ret i1 %p
}

; Other values come this way too.
; CHECK-LABEL: define {{.*}}@defaultAndCase(
; CHECK: ret i8 %p
define i8 @defaultAndCase(i8 %x) {
entry:
  switch i8 %x, label %end [ i8 1, label %end ]
end:
  %p = phi i8 [ %x, %entry ], [ %x, %entry ]
  ret i8 %p
}

; CHECK-LABEL: define {{.*}}@onlyCase(
; CHECK: ret i8 1
; CHECK: ret i8 %x
define i8 @onlyCase(i8 %x) {
entry:
  switch i8 %x, label %out [ i8 1, label %one ]
one:
  ret i8 %x
out:
  ret i8 %x
}

; Ranges have 64 bits.
; CHECK-LABEL: define {{.*}}@wideSwitch(
; CHECK: ret i8 %x
define i8 @wideSwitch(i8 %x) {
entry:
  %w = zext i8 %x to i256
  switch i256 %w, label %out [ i256 1, label %one ]
one:
  ret i8 %x
out:
  ret i8 0
}

; Where %x has no possible value, nothing is concluded.
; CHECK-LABEL: define {{.*}}@impossibleLeft(
; CHECK: ret i1 %r
define i1 @impossibleLeft(i8 %x, i8 %y) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %x, %y
  ret i1 %r
else:
  unreachable
}

; Where %x has no possible value, nothing is concluded.
; CHECK-LABEL: define {{.*}}@impossibleRight(
; CHECK: ret i1 %r
define i1 @impossibleRight(i8 %x, i8 %y) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %then, label %else
then:
  %r = icmp ult i8 %y, %x
  ret i1 %r
else:
  unreachable
}

; Where %x has no possible value, nothing is concluded.
; CHECK-LABEL: define {{.*}}@impossibleSign(
; CHECK: %w = sext i8 %x to i32
define i32 @impossibleSign(i8 %x) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  %w = sext i8 %x to i32
  %p = zext nneg i8 %x to i32
  ret i32 %w
end:
  ret i32 0
}

; What is computed where nothing can arrive does not reach the phi.
; CHECK-LABEL: define {{.*}}@impossibleFirstOperand(
; CHECK: ret i8 1
define i8 @impossibleFirstOperand(i8 %x, i8 %y, i1 %d) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  %v = udiv i8 %x, 3
  br label %end
end:
  %p = phi i8 [ %v, %never ], [ 1, %entry ]
  ret i8 %p
}

; What is computed where nothing can arrive does not reach the phi.
; CHECK-LABEL: define {{.*}}@impossibleSecondOperand(
; CHECK: ret i8 1
define i8 @impossibleSecondOperand(i8 %x, i8 %y, i1 %d) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  %v = add i8 100, %x
  br label %end
end:
  %p = phi i8 [ %v, %never ], [ 1, %entry ]
  ret i8 %p
}

; What is computed where nothing can arrive does not reach the phi.
; CHECK-LABEL: define {{.*}}@impossibleCast(
; CHECK: ret i32 1
define i32 @impossibleCast(i8 %x, i8 %y, i1 %d) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  %v = zext i8 %x to i32
  br label %end
end:
  %p = phi i32 [ %v, %never ], [ 1, %entry ]
  ret i32 %p
}

; What is computed where nothing can arrive does not reach the phi.
; CHECK-LABEL: define {{.*}}@impossibleBound(
; CHECK: ret i8 1
define i8 @impossibleBound(i8 %x, i8 %y, i1 %d) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  %above = icmp ugt i8 %y, %x
  call void @llvm.assume(i1 %above)
  %v = add i8 %y, 0
  br label %end
end:
  %p = phi i8 [ %v, %never ], [ 1, %entry ]
  ret i8 %p
}

; A case does not make the place possible again.
; CHECK-LABEL: define {{.*}}@impossibleCase(
; CHECK: ret i8 1
define i8 @impossibleCase(i8 %x) {
entry:
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %c = and i1 %small, %large
  br i1 %c, label %never, label %end
never:
  switch i8 %x, label %end [ i8 0, label %zero ]
zero:
  br label %end
end:
  %p = phi i8 [ %x, %zero ], [ 1, %never ], [ 1, %entry ]
  ret i8 %p
}

; The search is bounded, and a wide phi may be anything.
; CHECK-LABEL: define {{.*}}@manyCases(
; CHECK: ret i1 %r
define i1 @manyCases(i8 %x, i1 %d) {
entry:
  switch i8 %x, label %out [ i8 0, label %end  i8 1, label %end  i8 2, label %end  i8 3, label %end  i8 4, label %end  i8 5, label %end  i8 6, label %end  i8 7, label %end  i8 8, label %end  i8 9, label %end  i8 10, label %end  i8 11, label %end  i8 12, label %end  i8 13, label %end  i8 14, label %end  i8 15, label %end  i8 16, label %end  i8 17, label %end  i8 18, label %end  i8 19, label %end  i8 20, label %end  i8 21, label %end  i8 22, label %end  i8 23, label %end  i8 24, label %end  i8 25, label %end  i8 26, label %end  i8 27, label %end  i8 28, label %end  i8 29, label %end  i8 30, label %end  i8 31, label %end  i8 32, label %end  i8 33, label %end  i8 34, label %end  i8 35, label %end  i8 36, label %end  i8 37, label %end  i8 38, label %end  i8 39, label %end  i8 40, label %end  i8 41, label %end  i8 42, label %end  i8 43, label %end  i8 44, label %end  i8 45, label %end  i8 46, label %end  i8 47, label %end  i8 48, label %end  i8 49, label %end  i8 50, label %end  i8 51, label %end  i8 52, label %end  i8 53, label %end  i8 54, label %end  i8 55, label %end  i8 56, label %end  i8 57, label %end  i8 58, label %end  i8 59, label %end  i8 60, label %end  i8 61, label %end  i8 62, label %end  i8 63, label %end  i8 64, label %end ]
end:
  %p = phi i8 [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ], [ %x, %entry ]
  %v = select i1 %d, i8 %p, i8 1
  %r = icmp eq i8 %v, 1
  ret i1 %r
out:
  ret i1 false
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@amongManyCases(
; CHECK: ret i8 %x
define i8 @amongManyCases(i8 %x) {
entry:
  switch i8 %x, label %out [ i8 0, label %out  i8 1, label %out  i8 2, label %out  i8 3, label %out  i8 4, label %out  i8 5, label %out  i8 6, label %out  i8 7, label %out  i8 8, label %out  i8 9, label %out  i8 10, label %out  i8 11, label %out  i8 12, label %out  i8 13, label %out  i8 14, label %out  i8 15, label %out  i8 16, label %out  i8 17, label %out  i8 18, label %out  i8 19, label %out  i8 20, label %out  i8 21, label %out  i8 22, label %out  i8 23, label %out  i8 24, label %out  i8 25, label %out  i8 26, label %out  i8 27, label %out  i8 28, label %out  i8 29, label %out  i8 30, label %out  i8 31, label %out  i8 32, label %out  i8 33, label %out  i8 34, label %out  i8 35, label %out  i8 36, label %out  i8 37, label %out  i8 38, label %out  i8 39, label %out  i8 40, label %out  i8 41, label %out  i8 42, label %out  i8 43, label %out  i8 44, label %out  i8 45, label %out  i8 46, label %out  i8 47, label %out  i8 48, label %out  i8 49, label %out  i8 50, label %out  i8 51, label %out  i8 52, label %out  i8 53, label %out  i8 54, label %out  i8 55, label %out  i8 56, label %out  i8 57, label %out  i8 58, label %out  i8 59, label %out  i8 60, label %out  i8 61, label %out  i8 62, label %out  i8 63, label %out  i8 99, label %one ]
one:
  ret i8 %x
out:
  ret i8 0
}

; Only a back edge widens a range.
; CHECK-LABEL: define {{.*}}@forwardMerge(
; CHECK: ret i1 true
define i1 @forwardMerge(i1 %d) {
entry:
  br i1 %d, label %then, label %end
then:
  br label %end
end:
  %p = phi i8 [ 1, %entry ], [ 3, %then ]
  %r = icmp ult i8 %p, 4
  ret i1 %r
}

; --- Loops

; CHECK-LABEL: define {{.*}}@rising(
; CHECK: ret i1 true
define i1 @rising(i1 %d) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 1
  %c = xor i1 %d, true
  br i1 %c, label %loop, label %out
out:
  %r = icmp sge i8 %i, 0
  ret i1 %r
}

; It may pass the largest number.
; CHECK-LABEL: define {{.*}}@wrapping(
; CHECK: ret i1 %r
define i1 @wrapping(i1 %d) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %c = xor i1 %d, true
  br i1 %c, label %loop, label %out
out:
  %r = icmp sge i8 %i, 0
  ret i1 %r
}

; The 1 takes more rounds to arrive than the analysis makes.
; CHECK-LABEL: define {{.*}}@longChain(
; CHECK: call void @check(i1 %negative)
; CHECK: ret i1 %r
define i1 @longChain(i1 %d) {
entry:
  br label %loop
loop:
  %p0 = phi i8 [ 0, %entry ], [ %p1, %loop ]
  %p1 = phi i8 [ 0, %entry ], [ %p2, %loop ]
  %p2 = phi i8 [ 0, %entry ], [ %p3, %loop ]
  %p3 = phi i8 [ 0, %entry ], [ %p4, %loop ]
  %p4 = phi i8 [ 0, %entry ], [ %p5, %loop ]
  %p5 = phi i8 [ 0, %entry ], [ %p6, %loop ]
  %p6 = phi i8 [ 0, %entry ], [ %p7, %loop ]
  %p7 = phi i8 [ 0, %entry ], [ 1, %loop ]
  br i1 %d, label %loop, label %out
out:
  %r = icmp eq i8 %p0, 0
  %negative = icmp slt i8 %p0, 0
  call void @check(i1 %negative)
  ret i1 %r
}

; --- Pointers

; CHECK-LABEL: define {{.*}}@variable(
; CHECK: ret i1 false
define i1 @variable(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr @g, null
  ret i1 %r
}

; It may be missing.
; CHECK-LABEL: define {{.*}}@weakVariable(
; CHECK: ret i1 %r
define i1 @weakVariable(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr @weak, null
  ret i1 %r
}

; It may name any address.
; CHECK-LABEL: define {{.*}}@aliasWithOffset(
; CHECK: ret i1 %r
define i1 @aliasWithOffset(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr @alias, null
  ret i1 %r
}

; It may lie at 0.
; CHECK-LABEL: define {{.*}}@variableInOtherSpace(
; CHECK: ret i1 %r
define i1 @variableInOtherSpace(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr addrspace(1) @elsewhere, null
  ret i1 %r
}

; It may be any address.
; CHECK-LABEL: define {{.*}}@constantAddress(
; CHECK: ret i1 %r
define i1 @constantAddress(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr inttoptr (i64 ptrtoint (ptr @weak to i64) to ptr), null
  ret i1 %r
}

; The caller may pass null.
; CHECK-LABEL: define {{.*}}@parameter(
; CHECK: ret i1 %r
define i1 @parameter(ptr %p, ptr %q, i64 %i) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@promisedParameter(
; CHECK: ret i1 false
define i1 @promisedParameter(ptr nonnull %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; The callee may return null.
; CHECK-LABEL: define {{.*}}@result(
; CHECK: ret i1 %r
define i1 @result(ptr %p, ptr %q, i64 %i) {
  %v = call ptr @find()
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@promisedResult(
; CHECK: ret i1 false
define i1 @promisedResult(ptr %p, ptr %q, i64 %i) {
  %v = call nonnull ptr @find()
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@slot(
; CHECK: ret i1 false
define i1 @slot(ptr %p, ptr %q, i64 %i) {
  %v = alloca i8
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; It may lie at 0.
; CHECK-LABEL: define {{.*}}@slotWhereNullIsValid(
; CHECK: ret i1 %r
define i1 @slotWhereNullIsValid(ptr %p, ptr %q, i64 %i) null_pointer_is_valid {
  %v = alloca i8
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; It may lie at 0.
; CHECK-LABEL: define {{.*}}@slotInOtherSpace(
; CHECK: ret i1 %r
define i1 @slotInOtherSpace(ptr %p, ptr %q, i64 %i) {
  %v = alloca i8, addrspace(1)
  %r = icmp eq ptr addrspace(1) %v, null
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@withinObject(
; CHECK: ret i1 false
define i1 @withinObject(ptr %p, ptr %q, i64 %i) {
  %v = getelementptr inbounds i8, ptr @g, i64 %i
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; The sum may wrap to null.
; CHECK-LABEL: define {{.*}}@beyondObject(
; CHECK: ret i1 %r
define i1 @beyondObject(ptr %p, ptr %q, i64 %i) {
  %v = getelementptr i8, ptr @g, i64 %i
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; Null plus 0 is null.
; CHECK-LABEL: define {{.*}}@withinUnknown(
; CHECK: ret i1 %r
define i1 @withinUnknown(ptr %p, ptr %q, i64 %i) {
  %v = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; The object may start at 0.
; CHECK-LABEL: define {{.*}}@withinWhereNullIsValid(
; CHECK: ret i1 %r
define i1 @withinWhereNullIsValid(ptr nonnull %p, i64 %i) null_pointer_is_valid {
  %v = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@accessed(
; CHECK: ret i1 false
define i1 @accessed(ptr %p, ptr %q, i64 %i) {
  %a = getelementptr inbounds i8, ptr %p, i64 4
  store i8 0, ptr %a
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; Null plus 4096 is an address.
; CHECK-LABEL: define {{.*}}@accessedAtOffset(
; CHECK: ret i1 %r
define i1 @accessedAtOffset(ptr %p, ptr %q, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 4096
  store i8 0, ptr %a
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; A device may lie at 0.
; CHECK-LABEL: define {{.*}}@accessedVolatile(
; CHECK: ret i1 %r
define i1 @accessedVolatile(ptr %p, ptr %q, i64 %i) {
  store volatile i8 0, ptr %p
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; Memory may lie at 0.
; CHECK-LABEL: define {{.*}}@accessedWhereNullIsValid(
; CHECK: ret i1 %r
define i1 @accessedWhereNullIsValid(ptr %p, ptr %q, i64 %i) null_pointer_is_valid {
  store i8 0, ptr %p
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; Memory may lie at 0.
; CHECK-LABEL: define {{.*}}@accessedInOtherSpace(
; CHECK: ret i1 %r
define i1 @accessedInOtherSpace(ptr addrspace(1) %p) {
  store i8 0, ptr addrspace(1) %p
  %r = icmp eq ptr addrspace(1) %p, null
  ret i1 %r
}

; Only equality with null is learnt from.
; CHECK-LABEL: define {{.*}}@signedOrder(
; CHECK: ret i1 %r
define i1 @signedOrder(ptr %p, ptr %q, i64 %i) {
entry:
  %c = icmp slt ptr %p, null
  br i1 %c, label %then, label %else
then:
  %v = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp eq ptr %v, null
  ret i1 %r
else:
  unreachable
}

; Only a test against null itself is decided.
; CHECK-LABEL: define {{.*}}@nullAndVariable(
; CHECK: ret i1 %r
define i1 @nullAndVariable(ptr %p, ptr %q, i64 %i) {
entry:
  %c = icmp eq ptr %p, null
  br i1 %c, label %then, label %else
then:
  %r = icmp eq ptr %p, @g
  ret i1 %r
else:
  unreachable
}

; Only equality with null is decided.
; CHECK-LABEL: define {{.*}}@orderedAgainstNull(
; CHECK: ret i1 %r
define i1 @orderedAgainstNull(ptr nonnull %p) {
  %r = icmp ugt ptr %p, null
  ret i1 %r
}

; Only tests against null are learnt from.
; CHECK-LABEL: define {{.*}}@equalToOther(
; CHECK: ret i1 %r
define i1 @equalToOther(ptr %p, ptr %q, i64 %i) {
entry:
  %c = icmp eq ptr %p, @g
  br i1 %c, label %then, label %else
then:
  %r = icmp eq ptr %p, null
  ret i1 %r
else:
  unreachable
}

; An excluded value shortens the range at either end, signed or unsigned.
; CHECK-LABEL: define {{.*}}@withoutSignedLeast(
; CHECK: ret i1 true
define i1 @withoutSignedLeast(i8 range(i8 -5, 6) %x) {
  %c = icmp ne i8 %x, -5
  call void @llvm.assume(i1 %c)
  %r = icmp sgt i8 %x, -5
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@withoutSignedGreatest(
; CHECK: ret i1 true
define i1 @withoutSignedGreatest(i8 range(i8 -5, 6) %x) {
  %c = icmp ne i8 %x, 5
  call void @llvm.assume(i1 %c)
  %r = icmp slt i8 %x, 5
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@withoutUnsignedGreatest(
; CHECK: ret i1 true
define i1 @withoutUnsignedGreatest(i8 range(i8 100, -55) %x) {
  %c = icmp ne i8 %x, -56
  call void @llvm.assume(i1 %c)
  %r = icmp ult i8 %x, -56
  ret i1 %r
}
