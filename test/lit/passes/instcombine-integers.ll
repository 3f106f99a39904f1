; What instcombine does to integers beyond its rules.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-i64:64-n8:16:32:64-ni:1"
!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}
declare void @use(...)

; CHECK-LABEL: @constants(
; CHECK-NEXT: @use({ i8, i1 } { i8 -128, i1 true }, { i8, i1 } { i8 -128, i1 false }, i8 -128, i8 0, i8 -1, i8 1, i8 64)
define void @constants() {
  %a = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 127, i8 1)
  %b = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 127, i8 1)
  %c = call i8 @llvm.ssub.sat.i8(i8 -100, i8 100)
  %d = call i8 @llvm.usub.sat.i8(i8 1, i8 2)
  %e = call i8 @llvm.scmp.i8.i32(i32 -1, i32 1)
  %f = call i8 @llvm.ucmp.i8.i32(i32 -1, i32 1)
  %g = call i8 @llvm.bitreverse.i8(i8 2)
  call void (...) @use({ i8, i1 } %a, { i8, i1 } %b, i8 %c, i8 %d, i8 %e, i8 %f, i8 %g)
  ret void
}

; CHECK-LABEL: @plain(
; CHECK-NEXT: mul i8 %x, %y
; CHECK-NEXT: icmp slt i8 %x, -125
; CHECK-NEXT: mul i8 %n, 3
; CHECK-NEXT: icmp ugt i8 %n, 85
; CHECK-NEXT: add nuw i8 %small, 7
; CHECK-NEXT: add nuw i8 %small, 9
; CHECK-NEXT: @use({{.*}}, i1 false,
define void @plain(i8 %x, i8 %y, i8 noundef %n, i8 range(i8 0, 100) %small) {
  %a = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
  %wrapped = extractvalue { i8, i1 } %a, 0
  %b = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %x, i8 3)
  %under = extractvalue { i8, i1 } %b, 1
  %c = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 3, i8 %n)
  %bytes = extractvalue { i8, i1 } %c, 0
  %over = extractvalue { i8, i1 } %c, 1
  %d = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %small, i8 7)
  %sum = extractvalue { i8, i1 } %d, 0
  %never = extractvalue { i8, i1 } %d, 1
  %e = call i8 @llvm.uadd.sat.i8(i8 %small, i8 9)
  call void (...) @use(i8 %wrapped, i1 %under, i8 %bytes, i1 %over, i8 %sum, i1 %never, i8 %e)
  ret void
}

; CHECK-LABEL: @checked(
; CHECK-NEXT: sadd.with.overflow
; CHECK-NEXT: umul.with.overflow
; CHECK-NEXT: sadd.sat
; CHECK-NEXT: %[[ONCE:.*]] = freeze i8 %x
; CHECK-NEXT: add i8 %[[ONCE]], 5
; CHECK-NEXT: icmp ugt i8 %[[ONCE]], -6
define void @checked(i8 %x, i8 %y, i8 range(i8 0, 100) %small) {
  %a = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %small, i8 50)
  %b = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 %y)
  %c = call i8 @llvm.sadd.sat.i8(i8 %small, i8 50)
  %d = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 5)
  call void (...) @use({ i8, i1 } %a, { i8, i1 } %b, i8 %c, { i8, i1 } %d)
  ret void
}

; CHECK-LABEL: @assumed(
; CHECK-NEXT: add nsw i8 %x, %y
; CHECK-NEXT: ssub.with.overflow
define i8 @assumed(i8 %x, i8 %y) {
  %a = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %x, i8 %y)
  %sum = extractvalue { i8, i1 } %a, 0
  %over = extractvalue { i8, i1 } %a, 1
  %fits = xor i1 %over, true
  call void @llvm.assume(i1 %fits)
  %b = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %x, i8 %y)
  %difference = extractvalue { i8, i1 } %b, 0
  %under = extractvalue { i8, i1 } %b, 1
  call void (...) @use(i8 %difference)
  %stays = xor i1 %under, true
  call void @llvm.assume(i1 %stays)
  ret i8 %sum
}

; CHECK-LABEL: @saturated(
; CHECK-NEXT: @llvm.sadd.sat.i16(i16 %a, i16 %b)
; CHECK-NEXT: ret
define i16 @saturated(i16 %a, i16 %b) {
  %x = sext i16 %a to i64
  %y = sext i16 %b to i64
  %sum = add nsw i64 %x, %y
  %biased = add nsw i64 %sum, 32768
  %outside = icmp ugt i64 %biased, 65535
  %above = icmp sgt i64 %sum, 0
  %end = select i1 %above, i64 32767, i64 -32768
  %clamped = select i1 %outside, i64 %end, i64 %sum
  %result = trunc i64 %clamped to i16
  ret i16 %result
}

; CHECK-LABEL: @clamps(
; CHECK: @llvm.uadd.sat.i8(i8 %a, i8 %b)
; CHECK: @llvm.usub.sat.i8(i8 %a, i8 %b)
; CHECK-NOT: .sat
; CHECK: ret
define void @clamps(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %sum = add i32 %x, %y
  %top = call i32 @llvm.smin.i32(i32 %sum, i32 255)
  %difference = sub i32 %x, %y
  %bottom = call i32 @llvm.smax.i32(i32 %difference, i32 0)
  %sum2 = add i32 %x, %y
  %lower = call i32 @llvm.smin.i32(i32 %sum2, i32 254)
  %large = add i32 %x, 256
  %tooLarge = call i32 @llvm.smin.i32(i32 %large, i32 255)
  %s = sext i8 %a to i32
  %t = sext i8 %b to i32
  %signed = add i32 %s, %t
  %oneSide = call i32 @llvm.smin.i32(i32 %signed, i32 127)
  %u = zext i8 %a to i9
  %v = zext i8 %b to i9
  %tight = add i9 %u, %v
  %noRoom = call i9 @llvm.smin.i9(i9 %tight, i9 255)
  call void (...) @use(i32 %top, i32 %bottom, i32 %lower, i32 %tooLarge, i32 %oneSide, i9 %noRoom)
  ret void
}

; CHECK-LABEL: @one_compare(
; CHECK-NEXT: icmp sge i8 %x, %y
; CHECK-NEXT: icmp ne i8 %x, %y
; CHECK-NEXT: icmp sgt i8 %x, %y
; CHECK-NEXT: icmp ult i8 %x, 9
; CHECK-NEXT: fcmp ole float %f, %g
; CHECK-NEXT: @use({{.*}}, i1 true)
define void @one_compare(i8 %x, i8 %y, float %f, float %g) {
  %order = call i8 @llvm.scmp.i8.i8(i8 %x, i8 %y)
  %a = icmp sgt i8 %order, -1
  %unsigned = call i8 @llvm.ucmp.i8.i8(i8 %x, i8 %y)
  %b = icmp ne i8 %unsigned, 0
  %atLeast = icmp sge i8 %x, %y
  %differ = icmp ne i8 %y, %x
  %c = select i1 %atLeast, i1 %differ, i1 false
  %notNine = icmp ne i8 %x, 9
  %digit = icmp ult i8 %x, 10
  %d = and i1 %notNine, %digit
  %less = fcmp olt float %f, %g
  %equal = fcmp oeq float %g, %f
  %e = select i1 %less, i1 true, i1 %equal
  %notOne = icmp ne i8 %x, 1
  %notFour = icmp ne i8 %x, 4
  %always = or i1 %notOne, %notFour
  call void (...) @use(i1 %a, i1 %b, i1 %c, i1 %d, i1 %e, i1 %always)
  ret void
}

; CHECK-LABEL: @two_compares(
; CHECK: and i1 %signed, %unsigned
; CHECK: and i1 %notFive, %digit
; CHECK: select i1 %signed, i1 %unsigned, i1 %other
define void @two_compares(i8 %x, i8 %y, i1 %other) {
  %signed = icmp slt i8 %x, %y
  %unsigned = icmp ult i8 %x, %y
  %a = and i1 %signed, %unsigned
  %notFive = icmp ne i8 %x, 5
  %digit = icmp ult i8 %x, 10
  %b = and i1 %notFive, %digit
  %c = select i1 %signed, i1 %unsigned, i1 %other
  call void (...) @use(i1 %a, i1 %b, i1 %c)
  ret void
}

; CHECK-LABEL: @choices(
; CHECK-NEXT: @llvm.abs.i8(i8 %x, i1 true)
; CHECK-NEXT: @llvm.abs.i8(i8 %x, i1 false)
; CHECK-NEXT: %bytes = shl nuw i8 %x, 2
; CHECK-NEXT: %next = add i8 %x, 1
; CHECK-NEXT: icmp sge i8 %x, %y
; CHECK-NEXT: select i1 %{{.*}}, i1 %c, i1 false
define void @choices(i8 %x, i8 %y, i1 %c) {
  %negative = icmp slt i8 %x, 0
  %minus = sub nsw i8 0, %x
  %a = select i1 %negative, i8 %minus, i8 %x
  %positive = icmp sgt i8 %x, 0
  %wrapping = sub i8 0, %x
  %b = select i1 %positive, i8 %x, i8 %wrapping
  %empty = icmp eq i8 %x, 0
  %bytes = shl nuw i8 %x, 2
  %d = select i1 %empty, i8 0, i8 %bytes
  %last = icmp eq i8 %x, 127
  %next = add nsw i8 %x, 1
  %e = select i1 %last, i8 -128, i8 %next
  %less = icmp slt i8 %x, %y
  %f = select i1 %less, i1 false, i1 %c
  call void (...) @use(i8 %a, i8 %b, i8 %d, i8 %e, i1 %f)
  ret void
}

; CHECK-LABEL: @inner_choices(
; CHECK: %a = select i1 %differ, i8 %q, i8 %r
; CHECK: %b = select i1 %less, i8 %r, i8 %open
; CHECK: %c = select i1 %below, i8 %signed, i8 %r
define void @inner_choices(i8 %x, i8 %y, i8 %p, i8 %q, i8 %r) {
  %differ = icmp ne i8 %x, %y
  %equal = icmp eq i8 %y, %x
  %inner = select i1 %equal, i8 %p, i8 %q
  %a = select i1 %differ, i8 %inner, i8 %r
  %less = icmp slt i8 %x, %y
  %open = select i1 %equal, i8 %p, i8 %q
  %b = select i1 %less, i8 %r, i8 %open
  %below = icmp ult i8 %x, %y
  %signed = select i1 %less, i8 %p, i8 %q
  %c = select i1 %below, i8 %signed, i8 %r
  call void (...) @use(i8 %a, i8 %b, i8 %c)
  ret void
}

; CHECK-LABEL: @unpredictable(
; CHECK-NEXT: select i1 %c, i8 %y, i8 %x, !unpredictable
define i8 @unpredictable(i1 %c, i8 %x, i8 %y) {
  %not = xor i1 %c, true
  %a = select i1 %not, i8 %x, i8 %y, !unpredictable !{}
  ret i8 %a
}

; CHECK-LABEL: @one_freeze(
; CHECK: @use(i8 %frozen, i8 %small)
; CHECK: @use(i8 %frozen, i8 %frozenSmall)
define void @one_freeze(ptr %p, ptr %q) {
  %x = load i8, ptr %p
  %small = load i8, ptr %q, !range !{i8 0, i8 9}
  call void (...) @use(i8 %x, i8 %small)
  %frozen = freeze i8 %x
  %frozenSmall = freeze i8 %small
  call void (...) @use(i8 %frozen, i8 %frozenSmall)
  ret void
}

; CHECK-LABEL: @real_choices(
; CHECK-COUNT-3: select
define void @real_choices(i8 %x) {
  %small = icmp slt i8 %x, 2
  %minus = sub i8 0, %x
  %a = select i1 %small, i8 %minus, i8 %x
  %negative = icmp slt i8 %x, 0
  %b = select i1 %negative, i8 %x, i8 %minus
  %empty = icmp eq i8 %x, 0
  %bytes = shl i8 %x, 2
  %c = select i1 %empty, i8 4, i8 %bytes
  call void (...) @use(i8 %a, i8 %b, i8 %c)
  ret void
}

; CHECK-LABEL: @promised_bits(
; CHECK: @use(i8 %flag, i1 false, i64 0, i32 %zeros, i32 %masked, i8 %wraps)
define void @promised_bits(ptr align 8 %p, i32 range(i32 0, 1114112) %char, i32 %x, i8 range(i8 -1, 2) %order) {
  %flag = load i8, ptr %p, !range !{i8 0, i8 2}
  %a = and i8 %flag, 1
  %b = icmp eq i32 %char, 1114112
  %address = ptrtoint ptr %p to i64
  %c = and i64 %address, 7
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 true)
  %d = and i32 %zeros, 31
  %upToWidth = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  %masked = and i32 %upToWidth, 31
  %wraps = and i8 %order, 1
  call void (...) @use(i8 %a, i1 %b, i64 %c, i32 %d, i32 %masked, i8 %wraps)
  ret void
}

; CHECK-LABEL: @undemanded(
; CHECK-NEXT: mul i32 %x, %y
; CHECK-NEXT: and i32 %{{.*}}, 255
; CHECK-NEXT: @use({{.*}}, i8 0)
define void @undemanded(i32 %x, i32 %y) {
  %high = or i32 %x, 256
  %product = mul nsw i32 %high, %y
  %a = and i32 %product, 255
  %shifted = shl i32 %x, 8
  %b = trunc i32 %shifted to i8
  call void (...) @use(i32 %a, i8 %b)
  ret void
}

; CHECK-LABEL: @demanded(
; CHECK: %carry = add i32 %x, 1
; CHECK: %from = sub i32 256, %x
; CHECK: %product = mul i32 %cleared, %x
define void @demanded(i32 %x, i32 %y) {
  %carry = add i32 %x, 1
  %a = and i32 %carry, 2
  %from = sub i32 256, %x
  %b = and i32 %from, 255
  %cleared = xor i32 %y, 256
  %product = mul i32 %cleared, %x
  %c = trunc nuw i32 %product to i8
  call void (...) @use(i32 %a, i32 %b, i8 %c)
  ret void
}

; CHECK-LABEL: @narrowed(
; CHECK-NOT: i32
; CHECK: ret i8
define i8 @narrowed(i8 %a, i8 %b, i1 %c) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %three = mul nsw i32 %x, 3
  %half = lshr i32 %x, 1
  %choice = select i1 %c, i32 %y, i32 %half
  %sum = add nsw i32 %three, %choice
  %result = trunc i32 %sum to i8
  ret i8 %result
}

; CHECK-LABEL: @average(
; CHECK: lshr i32 %sum, 1
define i8 @average(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %sum = add i32 %x, %y
  %half = lshr i32 %sum, 1
  %result = trunc i32 %half to i8
  ret i8 %result
}

; CHECK-LABEL: @flag_as_byte(
; CHECK: phi i1 [ %a, %entry ], [ %b, %other ]
define i1 @flag_as_byte(i1 %c, i1 %a, i1 %b) {
entry:
  %x = zext i1 %a to i8
  br i1 %c, label %join, label %other
other:
  %y = zext i1 %b to i8
  br label %join
join:
  %byte = phi i8 [ %x, %entry ], [ %y, %other ]
  %flag = trunc i8 %byte to i1
  ret i1 %flag
}

; CHECK-LABEL: @rotations(
; CHECK-NEXT: @llvm.fshl.i32(i32 %x, i32 %x, i32 5)
; CHECK: @llvm.fshr.i32(i32 %x, i32 %x, i32 %n)
; CHECK-NOT: @llvm.fsh
; CHECK: ret
define void @rotations(i32 %x, i32 %n) {
  %up = shl i32 %x, 5
  %down = lshr i32 %x, 27
  %a = or i32 %down, %up
  %amount = and i32 %n, 31
  %minus = sub i32 0, %n
  %rest = and i32 %minus, 31
  %right = lshr i32 %x, %amount
  %left = shl i32 %x, %rest
  %b = or i32 %right, %left
  %up2 = shl i32 %x, 5
  %down2 = lshr i32 %x, 26
  %c = or i32 %up2, %down2
  %few = and i32 %minus, 15
  %right2 = lshr i32 %x, %n
  %left2 = shl i32 %x, %few
  %d = or i32 %right2, %left2
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

; CHECK-LABEL: @swapped(
; CHECK-NEXT: @llvm.bswap.i32(i32 %x)
; CHECK-NEXT: ret
define i32 @swapped(i32 %x) {
  %b0 = shl i32 %x, 24
  %m1 = and i32 %x, 65280
  %b1 = shl i32 %m1, 8
  %s2 = lshr i32 %x, 8
  %b2 = and i32 %s2, 65280
  %b3 = lshr i32 %x, 24
  %high = or i32 %b0, %b1
  %most = or i32 %high, %b2
  %all = or i32 %most, %b3
  ret i32 %all
}

; CHECK-LABEL: @one_bit_short(
; CHECK-NOT: bswap
; CHECK: ret
define i32 @one_bit_short(i32 %x) {
  %b0 = shl i32 %x, 24
  %m1 = and i32 %x, 65024
  %b1 = shl i32 %m1, 8
  %s2 = lshr i32 %x, 8
  %b2 = and i32 %s2, 65280
  %b3 = lshr i32 %x, 24
  %high = or i32 %b0, %b1
  %most = or i32 %high, %b2
  %all = or i32 %most, %b3
  ret i32 %all
}

; The shifts give 0 in the special case only for some values of the undef, so the selects are needed.
; CHECK-LABEL: @special_case_hides_undef(
; CHECK: %a = select i1 %is_zero, i8 0, i8 %by_undef
; CHECK: %b = select i1 %is_one, i8 0, i8 %of_undef
define void @special_case_hides_undef(i8 %x) {
  %is_zero = icmp eq i8 %x, 0
  %by_undef = shl i8 %x, undef
  %a = select i1 %is_zero, i8 0, i8 %by_undef
  %is_one = icmp eq i8 %x, 1
  %of_undef = shl i8 undef, %x
  %b = select i1 %is_one, i8 0, i8 %of_undef
  call void (...) @use(i8 %a, i8 %b)
  ret void
}
