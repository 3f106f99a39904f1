; Near misses of the rewrites of shifts, masks and truncations: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
declare void @use(...)

; --- Rotations and byte swaps

define i4 @rotatedNibble(i4 %x) {
  %up = shl i4 %x, 1
  %down = lshr i4 %x, 3
  %r = or i4 %up, %down
  ret i4 %r
}

define i24 @rotatedThreeBytes(i24 %x) {
  %up = shl i24 %x, 5
  %down = lshr i24 %x, 19
  %r = or i24 %up, %down
  ret i24 %r
}

define i128 @rotatedTwoRegisters(i128 %x) {
  %up = shl i128 %x, 5
  %down = lshr i128 %x, 123
  %r = or i128 %up, %down
  ret i128 %r
}

define i32 @amountsMissOneBit(i32 %x, i32 %y) {
  %rest = sub i32 31, %y
  %up = shl i32 %x, %y
  %down = lshr i32 %x, %rest
  %r = or i32 %up, %down
  ret i32 %r
}

define i32 @oneAmountConstant(i32 %x, i32 %y) {
  %up = shl i32 %x, %y
  %down = lshr i32 %x, 5
  %r = or i32 %up, %down
  ret i32 %r
}

define i16 @twoSources(i16 %x, i16 %y) {
  %up = shl i16 %x, 8
  %down = lshr i16 %y, 8
  %r = or i16 %up, %down
  ret i16 %r
}

define i16 @shiftedByNine(i16 %x) {
  %up = shl i16 %x, 9
  %down = lshr i16 %x, 8
  %r = or i16 %up, %down
  ret i16 %r
}

define i32 @onlyShiftedDown(i32 %x) {
  %down = lshr i32 %x, 5
  %r = or i32 %x, %down
  ret i32 %r
}

define i16 @upperPartNeeded(i16 %x) {
  %up = shl i16 %x, 8
  %down = lshr i16 %x, 8
  %r = or i16 %up, %down
  call void (...) @use(i16 %up)
  ret i16 %r
}

define i16 @lowerPartNeeded(i16 %x) {
  %up = shl i16 %x, 8
  %down = lshr i16 %x, 8
  %r = or i16 %up, %down
  call void (...) @use(i16 %down)
  ret i16 %r
}

define i16 @bytesOverlap(i16 %x) {
  %down = lshr i16 %x, 8
  %low = and i16 %x, 255
  %both = or i16 %down, %low
  %up = shl i16 %x, 8
  %r = or i16 %both, %up
  ret i16 %r
}

define i24 @swappedThreeBytes(i24 %x) {
  %down = lshr i24 %x, 16
  %middle = and i24 %x, 65280
  %both = or i24 %down, %middle
  %up = shl i24 %x, 16
  %r = or i24 %both, %up
  ret i24 %r
}

; --- Bits that nothing seems to look at

define i128 @maskBeyondBit63(i128 %x) {
  %flipped = xor i128 %x, 18446744073709551616
  %r = and i128 %flipped, 18446744073709551617
  ret i128 %r
}

define i32 @shiftedFromBeyondBit63(i128 %x) {
  %masked = and i128 %x, 55340232221128654847
  %down = lshr i128 %masked, 40
  %r = trunc i128 %down to i32
  ret i32 %r
}

define i32 @shiftedUpByVariable(i32 %x, i32 %y) {
  %marked = xor i32 %x, 1
  %shifted = shl i32 %marked, %y
  %r = and i32 %shifted, 6
  ret i32 %r
}

define i32 @shiftedDownByVariable(i32 %x, i32 %y) {
  %marked = xor i32 %x, 256
  %shifted = lshr i32 %marked, %y
  %r = and i32 %shifted, 255
  ret i32 %r
}

define i32 @variableShiftAtRoot(i32 %x, i32 %y) {
  %marked = xor i32 %x, 256
  %r = lshr i32 %marked, %y
  ret i32 %r
}

define i32 @quotientSeesAllBits(i32 %x, i32 %y) {
  %marked = xor i32 %x, 256
  %quotient = udiv i32 %marked, %y
  %r = and i32 %quotient, 255
  ret i32 %r
}

define i32 @conditionIsNoArm(i32 %x, i32 %y, i32 %z) {
  %low = lshr i32 %z, 31
  %marked = or i32 %x, %low
  %odd = trunc i32 %marked to i1
  %chosen = select i1 %odd, i32 %x, i32 %y
  %r = and i32 %chosen, 2
  ret i32 %r
}

define i32 @productNeeded(i32 %x, i32 %y) {
  %marked = xor i32 %x, 256
  %product = mul i32 %marked, %y
  call void (...) @use(i32 %product)
  %r = and i32 %product, 255
  ret i32 %r
}

define i32 @productElsewhere(i32 %x, i32 %y) {
  %marked = xor i32 %x, 256
  %product = mul i32 %marked, %y
  br label %next
next:
  %r = and i32 %product, 255
  ret i32 %r
}

define i32 @idleTooFarDown(i32 %x, i32 %y, i32 %z) {
  %marked = xor i32 %x, 256
  %first = mul i32 %marked, %y
  %second = add i32 %first, %z
  %third = mul i32 %second, %y
  %fourth = add i32 %third, %z
  %r = and i32 %fourth, 255
  ret i32 %r
}

; --- Narrowing

define i16 @castsWouldMultiply(i8 %m, i8 %n) {
  %wide = zext i8 %m to i32
  %other = zext i8 %n to i32
  call void (...) @use(i32 %wide, i32 %other)
  %product = mul i32 %wide, %other
  %r = trunc i32 %product to i16
  ret i16 %r
}

define i16 @wideProductNeeded(i8 %m, i8 %n) {
  %wide = zext i8 %m to i32
  %other = zext i8 %n to i32
  %product = mul i32 %wide, %other
  call void (...) @use(i32 %product)
  %r = trunc i32 %product to i16
  ret i16 %r
}

define i16 @amountMayExceedWidth(i32 %y, i8 %m) {
  %wide = sext i8 %m to i32
  %shifted = shl i32 %wide, %y
  %r = trunc i32 %shifted to i16
  ret i16 %r
}

define i16 @amountExceedsWidth(i8 %m) {
  %wide = sext i8 %m to i128
  %shifted = shl i128 %wide, 20
  %r = trunc i128 %shifted to i16
  ret i16 %r
}

define i16 @shiftedIsWide(i32 %x, i32 %y) {
  %quotient = udiv i32 %x, %y
  %shifted = shl i32 %quotient, 2
  %r = trunc i32 %shifted to i16
  ret i16 %r
}

define i16 @secondArmIsWide(i32 %y, i1 %c, i8 %m) {
  %wide = sext i8 %m to i32
  %chosen = select i1 %c, i32 %wide, i32 %y
  %r = trunc i32 %chosen to i16
  ret i16 %r
}

define i4 @narrowerThanRegister(i2 %m, i2 %n) {
  %wide = zext i2 %m to i32
  %other = sext i2 %n to i32
  %product = mul i32 %wide, %other
  %r = trunc i32 %product to i4
  ret i4 %r
}

define i16 @widerThanConstants(i8 %m, i8 %n) {
  %wide = zext i8 %m to i256
  %other = sext i8 %n to i256
  %product = mul i256 %wide, %other
  %r = trunc i256 %product to i16
  ret i16 %r
}

define i16 @treeTooDeep(i8 %m) {
  %wide = sext i8 %m to i32
  %t1 = mul i32 %wide, 3
  %t2 = xor i32 %t1, 5
  %t3 = mul i32 %t2, 7
  %t4 = xor i32 %t3, 9
  %t5 = mul i32 %t4, 11
  %t6 = xor i32 %t5, 13
  %t7 = mul i32 %t6, 15
  %r = trunc i32 %t7 to i16
  ret i16 %r
}
