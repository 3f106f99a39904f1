; Near misses of the rewrites of checked and saturating arithmetic: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
%checked = type { i32, i1 }
declare void @use(...)
declare void @note(i1) nounwind willreturn

; --- Assumptions that do not rule out the overflow

define %checked @assumedOfAnother(i32 %x, i32 %y, %checked %other) {
  %r = call %checked @llvm.sadd.with.overflow.i32(i32 %x, i32 %y)
  %over = extractvalue %checked %other, 1
  %fits = xor i1 %over, true
  call void @llvm.assume(i1 %fits)
  ret %checked %r
}

define %checked @notedButNotAssumed(i32 %x, i32 %y) {
  %r = call %checked @llvm.sadd.with.overflow.i32(i32 %x, i32 %y)
  %over = extractvalue %checked %r, 1
  %fits = xor i1 %over, true
  call void @note(i1 %fits)
  ret %checked %r
}

define %checked @assumedToDiffer(i32 %x, i32 %y, i1 %c) {
  %r = call %checked @llvm.sadd.with.overflow.i32(i32 %x, i32 %y)
  %over = extractvalue %checked %r, 1
  %differs = xor i1 %over, %c
  call void @llvm.assume(i1 %differs)
  ret %checked %r
}

define %checked @blockEndsFirst(i32 %x, i32 %y) {
  %r = call %checked @llvm.sadd.with.overflow.i32(i32 %x, i32 %y)
  br label %next
next:
  ret %checked %r
}

; --- Other checked arithmetic

define i128 @widerThanRanges(i128 %x, i128 %y) {
  %left = shl i128 %x, 64
  %right = shl i128 %y, 64
  %r = call i128 @llvm.uadd.sat.i128(i128 %left, i128 %right)
  ret i128 %r
}

define i1 @signedProductHasTwoLimits(i32 %x) {
  %s = call %checked @llvm.smul.with.overflow.i32(i32 %x, i32 3)
  %r = extractvalue %checked %s, 1
  ret i1 %r
}

define i32 @differenceDoesNotCommute(i32 %x) {
  %r = call i32 @llvm.usub.sat.i32(i32 5, i32 %x)
  ret i32 %r
}

; --- Clamps that are no saturation

define i32 @constantTooWide(i8 %m) {
  %wide = sext i8 %m to i32
  %sum = add i32 %wide, 200
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @secondNotExtended(i32 %y, i8 %m) {
  %wide = sext i8 %m to i32
  %sum = add i32 %wide, %y
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @secondOfOtherWidth(i8 %m, i16 %n) {
  %wide = sext i8 %m to i32
  %other = sext i16 %n to i32
  %sum = add i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @firstNotExtended(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @product(i8 %m, i8 %n) {
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = mul i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @sumNeeded(i8 %m, i8 %n) {
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = add i32 %wide, %other
  call void (...) @use(i32 %sum)
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @halfClampedNeeded(i8 %m, i8 %n) {
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = add i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  call void (...) @use(i32 %below)
  ret i32 %r
}

define i32 @variableBound(i32 %y, i8 %m, i8 %n) {
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = add i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 127)
  %lower = call i32 @llvm.smin.i32(i32 %below, i32 %y)
  %r = call i32 @llvm.smax.i32(i32 %lower, i32 -128)
  ret i32 %r
}

define i32 @upperBoundTooLow(i8 %m, i8 %n) {
  %wide = sext i8 %m to i32
  %other = sext i8 %n to i32
  %sum = add i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %sum, i32 100)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 -128)
  ret i32 %r
}

define i32 @unsignedSumWithFloor(i8 %m, i8 %n) {
  %wide = zext i8 %m to i32
  %other = zext i8 %n to i32
  %sum = add i32 %wide, %other
  %above = call i32 @llvm.smax.i32(i32 %sum, i32 5)
  %r = call i32 @llvm.smin.i32(i32 %above, i32 255)
  ret i32 %r
}

define i32 @unsignedDifferenceWithFloor(i8 %m, i8 %n) {
  %wide = zext i8 %m to i32
  %other = zext i8 %n to i32
  %difference = sub i32 %wide, %other
  %r = call i32 @llvm.smax.i32(i32 %difference, i32 5)
  ret i32 %r
}

define i32 @unsignedDifferenceWithCeiling(i8 %m, i8 %n) {
  %wide = zext i8 %m to i32
  %other = zext i8 %n to i32
  %difference = sub i32 %wide, %other
  %below = call i32 @llvm.smin.i32(i32 %difference, i32 100)
  %r = call i32 @llvm.smax.i32(i32 %below, i32 0)
  ret i32 %r
}

define i32 @unusualWidth(i4 %m, i4 %n) {
  %wide = zext i4 %m to i32
  %other = zext i4 %n to i32
  %sum = add i32 %wide, %other
  %r = call i32 @llvm.smin.i32(i32 %sum, i32 15)
  ret i32 %r
}

define i9 @onlyOneBitMore(i8 %m, i8 %n) {
  %wide = zext i8 %m to i9
  %other = zext i8 %n to i9
  %difference = sub i9 %wide, %other
  %r = call i9 @llvm.smax.i9(i9 %difference, i9 0)
  ret i9 %r
}
