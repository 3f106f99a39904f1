; Near misses of the rewrites of compares, selects and phis: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
@g = global i32 0
@h = global i32 0
declare void @use(...)

; --- Two tests of one value

define i1 @innerIsXor(i32 %x, i32 %y, i32 %z) {
  %other = icmp eq i32 %y, %z
  %one = icmp eq i32 %x, 1
  %inner = xor i1 %other, %one
  %two = icmp eq i32 %x, 2
  %r = or i1 %inner, %two
  ret i1 %r
}

define i1 @innerNeeded(i32 %x, i32 %y, i32 %z) {
  %other = icmp eq i32 %y, %z
  %one = icmp eq i32 %x, 1
  %inner = or i1 %other, %one
  call void (...) @use(i1 %inner)
  %two = icmp eq i32 %x, 2
  %r = or i1 %inner, %two
  ret i1 %r
}

define i1 @selectIsNoOr(i32 %x, i1 %c) {
  %one = icmp eq i32 %x, 1
  %two = icmp eq i32 %x, 2
  %r = select i1 %one, i1 %c, i1 %two
  ret i1 %r
}

define i1 @secondIsNoCompare(i32 %x, i1 %c) {
  %one = icmp eq i32 %x, 1
  %r = and i1 %one, %c
  ret i1 %r
}

define i1 @firstIsNoCompare(i32 %x) {
  %low = trunc i32 %x to i1
  %one = icmp eq i32 %x, 1
  %r = and i1 %low, %one
  ret i1 %r
}

define i1 @firstHasNoConstant(i32 %x, i32 %y) {
  %same = icmp eq i32 %x, %y
  %one = icmp eq i32 %x, 1
  %r = and i1 %same, %one
  ret i1 %r
}

define i1 @secondHasNoConstant(i32 %x, i32 %y) {
  %one = icmp eq i32 %x, 1
  %same = icmp eq i32 %x, %y
  %r = and i1 %one, %same
  ret i1 %r
}

define i1 @wideIntervals(i128 %x) {
  %notNine = icmp ne i128 %x, 9
  %small = icmp ult i128 %x, 10
  %r = and i1 %notNine, %small
  ret i1 %r
}

define i1 @firstTestNeeded(i32 %x) {
  %notZero = icmp ne i32 %x, 0
  %small = icmp ult i32 %x, 10
  call void (...) @use(i1 %notZero)
  %r = and i1 %notZero, %small
  ret i1 %r
}

define i1 @secondTestNeeded(i32 %x) {
  %notZero = icmp ne i32 %x, 0
  %small = icmp ult i32 %x, 10
  call void (...) @use(i1 %small)
  %r = and i1 %notZero, %small
  ret i1 %r
}

; --- A choice within a choice

define i64 @otherLeft(i32 %x, i32 %y, i32 %z, i64 %i, i64 %j, i64 %k) {
  %inner = icmp slt i32 %z, %y
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @otherRight(i32 %x, i32 %y, i32 %z, i64 %i, i64 %j, i64 %k) {
  %inner = icmp slt i32 %x, %z
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @mirroredOtherLeft(i32 %x, i32 %y, i32 %z, i64 %i, i64 %j, i64 %k) {
  %inner = icmp slt i32 %z, %x
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @mirroredOtherRight(i32 %x, i32 %y, i32 %z, i64 %i, i64 %j, i64 %k) {
  %inner = icmp slt i32 %y, %z
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @unsignedWithinSigned(i32 %x, i32 %y, i64 %i, i64 %j, i64 %k) {
  %inner = icmp ult i32 %x, %y
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @innerIsNoCompare(i32 %x, i32 %y, i64 %i, i64 %j, i64 %k, i1 %inner) {
  %outer = icmp slt i32 %x, %y
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

define i64 @neitherIsCompare(i1 %c, i1 %d, i64 %i, i64 %j, i64 %k) {
  %inner = and i1 %d, %c
  %outer = and i1 %c, %d
  %arm = select i1 %inner, i64 %i, i64 %j
  %r = select i1 %outer, i64 %arm, i64 %k
  ret i64 %r
}

; --- Orders

define i1 @thirdValue(i32 %x, i32 %y, i32 %z) {
  %less = icmp slt i32 %x, %y
  %same = icmp eq i32 %z, %x
  %r = or i1 %less, %same
  ret i1 %r
}

define i1 @frozenCompare(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y
  %frozen = freeze i1 %less
  %same = icmp eq i32 %x, %y
  %r = or i1 %frozen, %same
  ret i1 %r
}

define i1 @orderPicksAddress(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y
  %address = select i1 %less, ptr @g, ptr @h
  %r = icmp eq ptr %address, @g
  ret i1 %r
}

define i1 @answerLeftToLinker(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y
  %r = select i1 %less, i1 ptrtoint (ptr @g to i1), i1 false
  ret i1 %r
}

define i1 @sumLeftToLinker(i32 %x, i32 %y) {
  %order = call i64 @llvm.scmp.i64.i32(i32 %x, i32 %y)
  %sum = add i64 %order, ptrtoint (ptr @g to i64)
  %r = icmp eq i64 %sum, 4096
  ret i1 %r
}

define i1 @orderTooFarDown(i32 %x, i32 %y) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  %first = mul i8 %order, 3
  %second = xor i8 %first, 5
  %third = mul i8 %second, 7
  %fourth = xor i8 %third, 9
  %fifth = mul i8 %fourth, 11
  %r = icmp slt i8 %fifth, 0
  ret i1 %r
}

define i4 @truncatedToNumber(i32 %x, i32 %y, i32 %z, i1 %c) {
  %first = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  %second = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %z)
  %order = select i1 %c, i8 %first, i8 %second
  %r = trunc i8 %order to i4
  ret i4 %r
}

define i1 @comparedWithVariable(i32 %y, i1 %c) {
  %number = select i1 %c, i32 3, i32 7
  %r = icmp slt i32 %number, %y
  ret i1 %r
}

define i1 @firstArmUnknown(i32 %x, i32 %y, i1 %c, i8 %m) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  %number = select i1 %c, i8 %m, i8 %order
  %r = icmp slt i8 %number, 0
  ret i1 %r
}

define i1 @secondArmUnknown(i32 %x, i32 %y, i1 %c, i8 %m) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)
  %number = select i1 %c, i8 %order, i8 %m
  %r = icmp slt i8 %number, 0
  ret i1 %r
}

define i1 @tooManyChoices(i32 %x, i1 %c1, i1 %c2, i1 %c3, i1 %c4) {
  %o0 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 0)
  %o1 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 1)
  %o2 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 2)
  %o3 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 3)
  %o4 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 4)
  %s1 = select i1 %c1, i8 %o1, i8 %o0
  %s2 = select i1 %c2, i8 %o2, i8 %s1
  %s3 = select i1 %c3, i8 %o3, i8 %s2
  %s4 = select i1 %c4, i8 %o4, i8 %s3
  %r = icmp slt i8 %s4, 0
  ret i1 %r
}

define i1 @negationIsNoTest(i32 %x, i32 %y, i1 %c, double %a, double %b) {
  br i1 %c, label %left, label %right
left:
  %less = icmp slt i32 %x, %y
  br label %join
right:
  %same = fcmp oeq double %a, %b
  br label %join
join:
  %s = phi i1 [ %less, %left ], [ %same, %right ]
  %r = xor i1 %s, true
  ret i1 %r
}

; --- Phis

define i1 @nonzeroSaysNothingOfSign(i32 %x, i32 %y, i1 %c) {
  br i1 %c, label %left, label %right
left:
  %odd = or i32 %x, 1
  br label %join
right:
  br label %join
join:
  %s = phi i32 [ %odd, %left ], [ %y, %right ]
  %r = icmp sgt i32 %s, 0
  ret i1 %r
}

define i1 @nonzeroMayBeFive(i32 %x, i32 %y, i1 %c) {
  br i1 %c, label %left, label %right
left:
  %odd = or i32 %x, 1
  br label %join
right:
  br label %join
join:
  %s = phi i32 [ %odd, %left ], [ %y, %right ]
  %r = icmp eq i32 %s, 5
  ret i1 %r
}

define i16 @widenedFromOtherType(i32 %y, i1 %c, i8 %m) {
  br i1 %c, label %left, label %right
left:
  %wide = zext i8 %m to i32
  br label %join
right:
  br label %join
join:
  %s = phi i32 [ %wide, %left ], [ %y, %right ]
  %r = trunc i32 %s to i16
  ret i16 %r
}

define i1 @truthComparedWithOne(i32 %y, i1 %c, i1 %d) {
  br i1 %c, label %left, label %right
left:
  %wide = zext i1 %d to i32
  br label %join
right:
  br label %join
join:
  %s = phi i32 [ %wide, %left ], [ %y, %right ]
  %r = icmp ne i32 %s, 1
  ret i1 %r
}

define i1 @truthNegated(i32 %y, i1 %c, i1 %d) {
  br i1 %c, label %left, label %right
left:
  %wide = zext i1 %d to i32
  br label %join
right:
  br label %join
join:
  %s = phi i32 [ %wide, %left ], [ %y, %right ]
  %r = icmp eq i32 %s, 0
  ret i1 %r
}

; --- Special cases and magnitudes

define i32 @manySpecialCases(i32 %x) {
  %large = icmp sgt i32 %x, 5
  %general = mul i32 %x, 3
  %r = select i1 %large, i32 %general, i32 15
  ret i32 %r
}

define i32 @generalCaseIsCall(i32 %x) {
  %zero = icmp eq i32 %x, 0
  %general = call i32 @llvm.ctpop.i32(i32 %x)
  %r = select i1 %zero, i32 0, i32 %general
  ret i32 %r
}

define i32 @generalCaseOfAnother(i32 %x, i32 %y) {
  %zero = icmp eq i32 %x, 0
  %general = shl i32 %y, 2
  %r = select i1 %zero, i32 0, i32 %general
  ret i32 %r
}

define i32 @keptIfBelow(i32 %x) {
  %test = icmp slt i32 %x, -1
  %minus = sub i32 0, %x
  %r = select i1 %test, i32 %x, i32 %minus
  ret i32 %r
}

define i32 @keptAboveFive(i32 %x) {
  %test = icmp sgt i32 %x, 5
  %minus = sub i32 0, %x
  %r = select i1 %test, i32 %x, i32 %minus
  ret i32 %r
}

define i32 @takenFromOne(i32 %x) {
  %test = icmp slt i32 %x, 0
  %minus = sub i32 1, %x
  %r = select i1 %test, i32 %minus, i32 %x
  ret i32 %r
}

define i32 @anotherNegated(i32 %x, i32 %y) {
  %test = icmp slt i32 %x, 0
  %minus = sub i32 0, %y
  %r = select i1 %test, i32 %minus, i32 %x
  ret i32 %r
}

define i32 @negatedOrAnother(i32 %x, i32 %y) {
  %test = icmp slt i32 %x, 0
  %minus = sub i32 0, %x
  %r = select i1 %test, i32 %minus, i32 %y
  ret i32 %r
}

define i1 @magnitudeOfOneBit(i1 %c) {
  %test = icmp slt i1 %c, false
  %minus = sub nsw i1 false, %c
  %r = select i1 %test, i1 %minus, i1 %c
  ret i1 %r
}

define i1 @testNeededAsItIs(i32 %x, i32 %y, i1 %c) {
  %test = icmp slt i32 %x, %y
  call void (...) @use(i1 %test)
  %r = select i1 %test, i1 false, i1 %c
  ret i1 %r
}

define i1 @testHasNoInverse(i1 %c, i1 %d, i1 %other) {
  %test = and i1 %c, %d
  %r = select i1 %test, i1 false, i1 %other
  ret i1 %r
}

; --- Loads

define i32 @tooManyAddresses(i1 %c1, i1 %c2, i1 %c3, i1 %c4) {
  %s1 = select i1 %c1, ptr @g, ptr @h
  %s2 = select i1 %c2, ptr @g, ptr %s1
  %s3 = select i1 %c3, ptr @h, ptr %s2
  %s4 = select i1 %c4, ptr @g, ptr %s3
  %r = load i32, ptr %s4
  ret i32 %r
}

define i32 @onlyUserIsFreeze(ptr %p) {
  %value = load i32, ptr %p
  %r = freeze i32 %value
  ret i32 %r
}

define ptr @frozenPointer(ptr %p) {
  %value = load ptr, ptr %p
  call void (...) @use(ptr %value)
  %r = freeze ptr %value
  ret ptr %r
}
