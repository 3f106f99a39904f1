; RUN: miniopt -instsimplify %s | %valid | FileCheck %s
target datalayout = "e-p1:32:32-p2:20:32"
@fixed = constant i32 7
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @personality(...)
declare i32 @abs(i32)

; --- Floats

; CHECK-LABEL: define {{.*}}@plusNegativeZero(
; CHECK: ret float %x{{$}}
define float @plusNegativeZero(float %x, float %y) {
  %r = fadd float -0.0, %x
  ret float %r
}

; -0.0 + 0.0 is 0.0.
; CHECK-LABEL: define {{.*}}@plusZero(
; CHECK: %r = fadd float %x, 0.000000e+00
; CHECK-NEXT: ret float %r
define float @plusZero(float %x, float %y) {
  %r = fadd float %x, 0.000000e+00
  ret float %r
}

; CHECK-LABEL: define {{.*}}@plusZeroOfAnySign(
; CHECK: ret float %x{{$}}
define float @plusZeroOfAnySign(float %x, float %y) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}

; Only a zero changes nothing.
; CHECK-LABEL: define {{.*}}@plusOne(
; CHECK: %r = fadd nsz float %x, 1.000000e+00
; CHECK-NEXT: ret float %r
define float @plusOne(float %x, float %y) {
  %r = fadd nsz float %x, 1.000000e+00
  ret float %r
}

; -0.0 - -0.0 is 0.0.
; CHECK-LABEL: define {{.*}}@minusNegativeZero(
; CHECK: %r = fsub float %x, -0.000000e+00
; CHECK-NEXT: ret float %r
define float @minusNegativeZero(float %x, float %y) {
  %r = fsub float %x, -0.000000e+00
  ret float %r
}

; Subtraction does not commute.
; CHECK-LABEL: define {{.*}}@zeroMinus(
; CHECK: %r = fsub float 0.000000e+00, %x
; CHECK-NEXT: ret float %r
define float @zeroMinus(float %x, float %y) {
  %r = fsub float 0.000000e+00, %x
  ret float %r
}

; It may be infinite.
; CHECK-LABEL: define {{.*}}@minusItself(
; CHECK: %r = fsub float %x, %x
; CHECK-NEXT: ret float %r
define float @minusItself(float %x, float %y) {
  %r = fsub float %x, %x
  ret float %r
}

; CHECK-LABEL: define {{.*}}@numberMinusItself(
; CHECK: ret float 0.000000e+00{{$}}
define float @numberMinusItself(float %x, float %y) {
  %r = fsub nnan float %x, %x
  ret float %r
}

; The operands differ.
; CHECK-LABEL: define {{.*}}@minusAnother(
; CHECK: %r = fsub nnan float %x, %y
; CHECK-NEXT: ret float %r
define float @minusAnother(float %x, float %y) {
  %r = fsub nnan float %x, %y
  ret float %r
}

; It may be negative.
; CHECK-LABEL: define {{.*}}@timesZeroWithSign(
; CHECK: %r = fmul nnan float %x, 0.000000e+00
; CHECK-NEXT: ret float %r
define float @timesZeroWithSign(float %x, float %y) {
  %r = fmul nnan float %x, 0.000000e+00
  ret float %r
}

; It may be infinite.
; CHECK-LABEL: define {{.*}}@timesZeroWithNaN(
; CHECK: %r = fmul nsz float %x, 0.000000e+00
; CHECK-NEXT: ret float %r
define float @timesZeroWithNaN(float %x, float %y) {
  %r = fmul nsz float %x, 0.000000e+00
  ret float %r
}

; Only a zero gives zero.
; CHECK-LABEL: define {{.*}}@timesTwo(
; CHECK: %r = fmul nnan nsz float %x, 2.000000e+00
; CHECK-NEXT: ret float %r
define float @timesTwo(float %x, float %y) {
  %r = fmul nnan nsz float %x, 2.000000e+00
  ret float %r
}

; CHECK-LABEL: define {{.*}}@timesZero(
; CHECK: ret float 0.000000e+00{{$}}
define float @timesZero(float %x, float %y) {
  %r = fmul nnan nsz float %x, 0.0
  ret float %r
}

; CHECK-LABEL: define {{.*}}@lanesTimesOne(
; CHECK: ret <2 x float> %x{{$}}
define <2 x float> @lanesTimesOne(<2 x float> %x) {
  %r = fmul <2 x float> %x, <float 1.0, float 1.0>
  ret <2 x float> %r
}

; Only one lane is 1.
; CHECK-LABEL: define {{.*}}@mixedLanes(
; CHECK: %r = fmul <2 x float> %x, <float 1.000000e+00, float 2.000000e+00>
; CHECK-NEXT: ret <2 x float> %r
define <2 x float> @mixedLanes(<2 x float> %x) {
  %r = fmul <2 x float> %x, <float 1.000000e+00, float 2.000000e+00>
  ret <2 x float> %r
}

; It raises an exception for a signalling NaN.
; CHECK-LABEL: define {{.*}}@strict(
; CHECK: %r = fmul float %x, 1.000000e+00
; CHECK-NEXT: ret float %r
define float @strict(float %x, float %y) strictfp {
  %r = fmul float %x, 1.000000e+00
  ret float %r
}

; Nothing undoes the negation.
; CHECK-LABEL: define {{.*}}@negatedOnce(
; CHECK: %r = fneg float %s
; CHECK-NEXT: ret float %r
define float @negatedOnce(float %x, float %y) {
  %s = fadd float %x, %y
  %r = fneg float %s
  ret float %r
}

; CHECK-LABEL: define {{.*}}@negatedTwice(
; CHECK: ret float %x{{$}}
define float @negatedTwice(float %x, float %y) {
  %n = fneg float %x
  %r = fneg float %n
  ret float %r
}

; --- Casts

; CHECK-LABEL: define {{.*}}@throughPointer(
; CHECK: ret i64 %x{{$}}
define i64 @throughPointer(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

; The high half is lost.
; CHECK-LABEL: define {{.*}}@throughNarrowPointer(
; CHECK: %r = ptrtoint ptr addrspace(1) %p to i64
; CHECK-NEXT: ret i64 %r
define i64 @throughNarrowPointer(i64 %x) {
  %p = inttoptr i64 %x to ptr addrspace(1)
  %r = ptrtoint ptr addrspace(1) %p to i64
  ret i64 %r
}

; Both take three bytes, but four bits are lost.
; CHECK-LABEL: define {{.*}}@throughOddPointer(
; CHECK: %r = ptrtoint ptr addrspace(2) %p to i24
; CHECK-NEXT: ret i24 %r
define i24 @throughOddPointer(i24 %x) {
  %p = inttoptr i24 %x to ptr addrspace(2)
  %r = ptrtoint ptr addrspace(2) %p to i24
  ret i24 %r
}

; The new pointer may reach other objects.
; CHECK-LABEL: define {{.*}}@throughInteger(
; CHECK: %r = inttoptr i64 %x to ptr
; CHECK-NEXT: ret ptr %r
define ptr @throughInteger(ptr %p) {
  %x = ptrtoint ptr %p to i64
  %r = inttoptr i64 %x to ptr
  ret ptr %r
}

; The result has another type.
; CHECK-LABEL: define {{.*}}@toAnotherWidth(
; CHECK: %r = ptrtoint ptr %p to i32
; CHECK-NEXT: ret i32 %r
define i32 @toAnotherWidth(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %r = ptrtoint ptr %p to i32
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@bitsAndBack(
; CHECK: ret i32 %x{{$}}
define i32 @bitsAndBack(i32 %x) {
  %f = bitcast i32 %x to float
  %r = bitcast float %f to i32
  ret i32 %r
}

; The float has other bits.
; CHECK-LABEL: define {{.*}}@bitsOfConversion(
; CHECK: %r = bitcast float %f to i32
; CHECK-NEXT: ret i32 %r
define i32 @bitsOfConversion(i32 %x) {
  %f = sitofp i32 %x to float
  %r = bitcast float %f to i32
  ret i32 %r
}

; The float has another value.
; CHECK-LABEL: define {{.*}}@conversionOfBits(
; CHECK: %r = fptosi float %f to i32
; CHECK-NEXT: ret i32 %r
define i32 @conversionOfBits(i32 %x) {
  %f = bitcast i32 %x to float
  %r = fptosi float %f to i32
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@widenedAndBack(
; CHECK: ret float %x{{$}}
define float @widenedAndBack(float %x, float %y) {
  %w = fpext float %x to double
  %r = fptrunc double %w to float
  ret float %r
}

; Digits are lost.
; CHECK-LABEL: define {{.*}}@narrowedAndBack(
; CHECK: %r = fpext float %n to double
; CHECK-NEXT: ret double %r
define double @narrowedAndBack(double %x) {
  %n = fptrunc double %x to float
  %r = fpext float %n to double
  ret double %r
}

; An extractelement is no cast.
; CHECK-LABEL: define {{.*}}@bitsOfExtraction(
; CHECK: %r = bitcast i32 %e to <1 x i32>
; CHECK-NEXT: ret <1 x i32> %r
define <1 x i32> @bitsOfExtraction(<1 x i32> %v, i32 %i) {
  %e = extractelement <1 x i32> %v, i32 %i
  %r = bitcast i32 %e to <1 x i32>
  ret <1 x i32> %r
}

; --- Addresses

; CHECK-LABEL: define {{.*}}@apart(
; CHECK: ret i1 false{{$}}
define i1 @apart(ptr %p) {
  %a = getelementptr i8, ptr %p, i64 1
  %b = getelementptr i8, ptr %p, i64 2
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

; The addresses may wrap.
; CHECK-LABEL: define {{.*}}@ordered(
; CHECK: %r = icmp ult ptr %a, %b
; CHECK-NEXT: ret i1 %r
define i1 @ordered(ptr %p) {
  %a = getelementptr i8, ptr %p, i64 1
  %b = getelementptr i8, ptr %p, i64 2
  %r = icmp ult ptr %a, %b
  ret i1 %r
}

; The answer is a vector.
; CHECK-LABEL: define {{.*}}@lanesOfAddresses(
; CHECK: %r = icmp eq <2 x ptr> %p, %b
; CHECK-NEXT: ret <2 x i1> %r
define <2 x i1> @lanesOfAddresses(<2 x ptr> %p) {
  %a = bitcast <2 x ptr> %p to <2 x ptr>
  %b = getelementptr i8, <2 x ptr> %p, i64 1
  %r = icmp eq <2 x ptr> %p, %b
  ret <2 x i1> %r
}

; CHECK-LABEL: define {{.*}}@slotIsNotNull(
; CHECK: ret i1 false{{$}}
define i1 @slotIsNotNull() {
  %slot = alloca i32
  %r = icmp eq ptr %slot, null
  ret i1 %r
}

; Only a slot is known not to be null.
; CHECK-LABEL: define {{.*}}@copyMayBeNull(
; CHECK: %r = icmp eq ptr %p, null
; CHECK-NEXT: ret i1 %r
define i1 @copyMayBeNull(ptr byval(i32) %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; The sum may wrap to null.
; CHECK-LABEL: define {{.*}}@slotPlusVariable(
; CHECK: %r = icmp eq ptr %a, null
; CHECK-NEXT: ret i1 %r
define i1 @slotPlusVariable(i64 %i) {
  %slot = alloca i32
  %a = getelementptr i8, ptr %slot, i64 %i
  %r = icmp eq ptr %a, null
  ret i1 %r
}

; The sum may be null.
; CHECK-LABEL: define {{.*}}@beforeSlot(
; CHECK: %r = icmp eq ptr %a, null
; CHECK-NEXT: ret i1 %r
define i1 @beforeSlot() {
  %slot = alloca i32
  %a = getelementptr i8, ptr %slot, i64 -4096
  %r = icmp eq ptr %a, null
  ret i1 %r
}

; The memory may hold its address.
; CHECK-LABEL: define {{.*}}@slotAndLoaded(
; CHECK: %r = icmp eq ptr %slot, %q
; CHECK-NEXT: ret i1 %r
define i1 @slotAndLoaded(ptr %p) {
  %slot = alloca i32
  %q = load ptr, ptr %p
  %r = icmp eq ptr %slot, %q
  ret i1 %r
}

; A stack may start at 0 there.
; CHECK-LABEL: define {{.*}}@slotInOtherSpace(
; CHECK: %r = icmp eq ptr addrspace(1) %slot, null
; CHECK-NEXT: ret i1 %r
define i1 @slotInOtherSpace() {
  %slot = alloca i32, addrspace(1)
  %r = icmp eq ptr addrspace(1) %slot, null
  ret i1 %r
}

; A slot may lie at 0.
; CHECK-LABEL: define {{.*}}@nullIsValid(
; CHECK: %r = icmp eq ptr %slot, null
; CHECK-NEXT: ret i1 %r
define i1 @nullIsValid() null_pointer_is_valid {
  %slot = alloca i32
  %r = icmp eq ptr %slot, null
  ret i1 %r
}

; The address is another.
; CHECK-LABEL: define {{.*}}@nonZeroIndex(
; CHECK: %r = getelementptr [2 x i8], ptr %p, i64 0, i64 1
; CHECK-NEXT: ret ptr %r
define ptr @nonZeroIndex(ptr %p) {
  %r = getelementptr [2 x i8], ptr %p, i64 0, i64 1
  ret ptr %r
}

; The result is a vector.
; CHECK-LABEL: define {{.*}}@zeroLanes(
; CHECK: %r = getelementptr i8, ptr %p, <2 x i64> zeroinitializer
; CHECK-NEXT: ret <2 x ptr> %r
define <2 x ptr> @zeroLanes(ptr %p) {
  %r = getelementptr i8, ptr %p, <2 x i64> zeroinitializer
  ret <2 x ptr> %r
}

; CHECK-LABEL: define {{.*}}@constantMemory(
; CHECK: ret i32 7{{$}}
define i32 @constantMemory() {
  %r = load i32, ptr @fixed
  ret i32 %r
}

; The access must happen.
; CHECK-LABEL: define {{.*}}@volatileConstant(
; CHECK: %r = load volatile i32, ptr @fixed
; CHECK-NEXT: ret i32 %r
define i32 @volatileConstant() {
  %r = load volatile i32, ptr @fixed
  ret i32 %r
}

; The answer is a vector.
; CHECK-LABEL: define {{.*}}@castToLanes(
; CHECK: %r = icmp eq <1 x ptr> %a, %b
; CHECK-NEXT: ret <1 x i1> %r
define <1 x i1> @castToLanes(ptr %p) {
  %a = bitcast ptr %p to <1 x ptr>
  %b = bitcast ptr %p to <1 x ptr>
  %r = icmp eq <1 x ptr> %a, %b
  ret <1 x i1> %r
}

; A slot may lie at 0.
; CHECK-LABEL: define {{.*}}@nullIsValidBefore11(
; CHECK: %r = icmp eq ptr %slot, null
; CHECK-NEXT: ret i1 %r
define i1 @nullIsValidBefore11() "null-pointer-is-valid"="true" {
  %slot = alloca i32
  %r = icmp eq ptr %slot, null
  ret i1 %r
}

; --- Undef and poison

; Any value will do for poison.
; CHECK-LABEL: define {{.*}}@shiftedAllTheWay(
; CHECK: ret i32 0{{$}}
define i32 @shiftedAllTheWay(i32 %x) {
  %r = lshr i32 %x, 32
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@selectPoison(
; CHECK: ret i32 %x{{$}}
define i32 @selectPoison(i1 %c, i32 %x) {
  %r = select i1 %c, i32 poison, i32 %x
  ret i32 %r
}

; Undef must not become poison.
; CHECK-LABEL: define {{.*}}@selectUndef(
; CHECK: %r = select i1 %c, i32 undef, i32 %x
; CHECK-NEXT: ret i32 %r
define i32 @selectUndef(i1 %c, i32 %x) {
  %r = select i1 %c, i32 undef, i32 %x
  ret i32 %r
}

; Only undef and poison may be passed over.
; CHECK-LABEL: define {{.*}}@selectDefined(
; CHECK: %r = select i1 %c, i32 1, i32 %x
; CHECK-NEXT: ret i32 %r
define i32 @selectDefined(i1 %c, i32 noundef %x) {
  %r = select i1 %c, i32 1, i32 %x
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@addUndef(
; CHECK: ret i32 undef{{$}}
define i32 @addUndef(i1 %c, i32 %x) {
  %r = add i32 %x, undef
  ret i32 %r
}

; The low bit is 0.
; CHECK-LABEL: define {{.*}}@undefShifted(
; CHECK: %r = shl i32 undef, %x
; CHECK-NEXT: ret i32 %r
define i32 @undefShifted(i1 %c, i32 %x) {
  %r = shl i32 undef, %x
  ret i32 %r
}

; --- Aggregates and vectors

; CHECK-LABEL: define {{.*}}@behindOtherLane(
; CHECK: ret i32 %x{{$}}
define i32 @behindOtherLane(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %b = insertelement <2 x i32> %a, i32 %y, i32 1
  %r = extractelement <2 x i32> %b, i32 0
  ret i32 %r
}

; It may be either.
; CHECK-LABEL: define {{.*}}@variableLane(
; CHECK: %r = extractelement <2 x i32> %a, i32 %y
; CHECK-NEXT: ret i32 %r
define i32 @variableLane(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %r = extractelement <2 x i32> %a, i32 %y
  ret i32 %r
}

; Lane 0 may have been overwritten.
; CHECK-LABEL: define {{.*}}@behindVariableLane(
; CHECK: %r = extractelement <2 x i32> %b, i32 0
; CHECK-NEXT: ret i32 %r
define i32 @behindVariableLane(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %b = insertelement <2 x i32> %a, i32 %y, i32 %y
  %r = extractelement <2 x i32> %b, i32 0
  ret i32 %r
}

; An i64 0 names lane 0 too.
; CHECK-LABEL: define {{.*}}@behindSameLane(
; CHECK: %r = extractelement <2 x i32> %b, i32 0
; CHECK-NEXT: ret i32 %r
define i32 @behindSameLane(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %b = insertelement <2 x i32> %a, i32 %y, i64 0
  %r = extractelement <2 x i32> %b, i32 0
  ret i32 %r
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@behindLongChain(
; CHECK: %r = extractelement <2 x i32> %b31, i32 0
; CHECK-NEXT: ret i32 %r
define i32 @behindLongChain(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %b0 = insertelement <2 x i32> %a, i32 %y, i32 1
  %b1 = insertelement <2 x i32> %b0, i32 %y, i32 1
  %b2 = insertelement <2 x i32> %b1, i32 %y, i32 1
  %b3 = insertelement <2 x i32> %b2, i32 %y, i32 1
  %b4 = insertelement <2 x i32> %b3, i32 %y, i32 1
  %b5 = insertelement <2 x i32> %b4, i32 %y, i32 1
  %b6 = insertelement <2 x i32> %b5, i32 %y, i32 1
  %b7 = insertelement <2 x i32> %b6, i32 %y, i32 1
  %b8 = insertelement <2 x i32> %b7, i32 %y, i32 1
  %b9 = insertelement <2 x i32> %b8, i32 %y, i32 1
  %b10 = insertelement <2 x i32> %b9, i32 %y, i32 1
  %b11 = insertelement <2 x i32> %b10, i32 %y, i32 1
  %b12 = insertelement <2 x i32> %b11, i32 %y, i32 1
  %b13 = insertelement <2 x i32> %b12, i32 %y, i32 1
  %b14 = insertelement <2 x i32> %b13, i32 %y, i32 1
  %b15 = insertelement <2 x i32> %b14, i32 %y, i32 1
  %b16 = insertelement <2 x i32> %b15, i32 %y, i32 1
  %b17 = insertelement <2 x i32> %b16, i32 %y, i32 1
  %b18 = insertelement <2 x i32> %b17, i32 %y, i32 1
  %b19 = insertelement <2 x i32> %b18, i32 %y, i32 1
  %b20 = insertelement <2 x i32> %b19, i32 %y, i32 1
  %b21 = insertelement <2 x i32> %b20, i32 %y, i32 1
  %b22 = insertelement <2 x i32> %b21, i32 %y, i32 1
  %b23 = insertelement <2 x i32> %b22, i32 %y, i32 1
  %b24 = insertelement <2 x i32> %b23, i32 %y, i32 1
  %b25 = insertelement <2 x i32> %b24, i32 %y, i32 1
  %b26 = insertelement <2 x i32> %b25, i32 %y, i32 1
  %b27 = insertelement <2 x i32> %b26, i32 %y, i32 1
  %b28 = insertelement <2 x i32> %b27, i32 %y, i32 1
  %b29 = insertelement <2 x i32> %b28, i32 %y, i32 1
  %b30 = insertelement <2 x i32> %b29, i32 %y, i32 1
  %b31 = insertelement <2 x i32> %b30, i32 %y, i32 1
  %r = extractelement <2 x i32> %b31, i32 0
  ret i32 %r
}

; An add is no insertion.
; CHECK-LABEL: define {{.*}}@behindSum(
; CHECK: %r = extractelement <2 x i32> %b, i32 0
; CHECK-NEXT: ret i32 %r
define i32 @behindSum(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> %v, i32 %x, i32 0
  %b = add <2 x i32> %a, %v
  %r = extractelement <2 x i32> %b, i32 0
  ret i32 %r
}

; The index has the low bits of 1.
; CHECK-LABEL: define {{.*}}@hugeLane(
; CHECK: %r = extractelement <2 x i32> %a, i128 18446744073709551617
; CHECK-NEXT: ret i32 %r
define i32 @hugeLane(<2 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <2 x i32> <i32 1, i32 2>, i32 %x, i32 0
  %r = extractelement <2 x i32> %a, i128 18446744073709551617
  ret i32 %r
}

; The first index alone gives a struct.
; CHECK-LABEL: define {{.*}}@nestedInConstant(
; CHECK: %r = extractvalue { i32, { i32 } } %a, 1, 0
; CHECK-NEXT: ret i32 %r
define i32 @nestedInConstant(i32 %x) {
  %a = insertvalue { i32, { i32 } } zeroinitializer, i32 %x, 0
  %r = extractvalue { i32, { i32 } } %a, 1, 0
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@pairRebuilt(
; CHECK: ret { i32, i32 } %p{{$}}
define { i32, i32 } @pairRebuilt({ i32, i32 } %p, { i32, i32 } %q) {
  %a = extractvalue { i32, i32 } %p, 0
  %b = extractvalue { i32, i32 } %p, 1
  %half = insertvalue { i32, i32 } poison, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 1
  ret { i32, i32 } %r
}

; The members change places.
; CHECK-LABEL: define {{.*}}@pairSwapped(
; CHECK: %r = insertvalue { i32, i32 } %half, i32 %b, 1
; CHECK-NEXT: ret { i32, i32 } %r
define { i32, i32 } @pairSwapped({ i32, i32 } %p, { i32, i32 } %q) {
  %a = extractvalue { i32, i32 } %p, 1
  %b = extractvalue { i32, i32 } %p, 0
  %half = insertvalue { i32, i32 } poison, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 1
  ret { i32, i32 } %r
}

; The members come from two pairs.
; CHECK-LABEL: define {{.*}}@pairMixed(
; CHECK: %r = insertvalue { i32, i32 } %half, i32 %b, 1
; CHECK-NEXT: ret { i32, i32 } %r
define { i32, i32 } @pairMixed({ i32, i32 } %p, { i32, i32 } %q) {
  %a = extractvalue { i32, i32 } %p, 0
  %b = extractvalue { i32, i32 } %q, 1
  %half = insertvalue { i32, i32 } poison, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 1
  ret { i32, i32 } %r
}

; The other member is that of %q.
; CHECK-LABEL: define {{.*}}@memberTwice(
; CHECK: %r = insertvalue { i32, i32 } %half, i32 %b, 0
; CHECK-NEXT: ret { i32, i32 } %r
define { i32, i32 } @memberTwice({ i32, i32 } %p, { i32, i32 } %q) {
  %a = extractvalue { i32, i32 } %p, 0
  %b = extractvalue { i32, i32 } %p, 0
  %half = insertvalue { i32, i32 } %q, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 0
  ret { i32, i32 } %r
}

; The third member is that of %q.
; CHECK-LABEL: define {{.*}}@triple(
; CHECK: %r = insertvalue { i32, i32, i32 } %half, i32 %b, 1
; CHECK-NEXT: ret { i32, i32, i32 } %r
define { i32, i32, i32 } @triple({ i32, i32, i32 } %p, { i32, i32, i32 } %q) {
  %a = extractvalue { i32, i32, i32 } %p, 0
  %b = extractvalue { i32, i32, i32 } %p, 1
  %half = insertvalue { i32, i32, i32 } %q, i32 %a, 0
  %r = insertvalue { i32, i32, i32 } %half, i32 %b, 1
  ret { i32, i32, i32 } %r
}

; The source has another type.
; CHECK-LABEL: define {{.*}}@pairFromArray(
; CHECK: %r = insertvalue { i32, i32 } %half, i32 %b, 1
; CHECK-NEXT: ret { i32, i32 } %r
define { i32, i32 } @pairFromArray([2 x i32] %p) {
  %a = extractvalue [2 x i32] %p, 0
  %b = extractvalue [2 x i32] %p, 1
  %half = insertvalue { i32, i32 } poison, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 1
  ret { i32, i32 } %r
}

; Nothing was taken apart.
; CHECK-LABEL: define {{.*}}@pairFromValues(
; CHECK: %r = insertvalue { i32, i32 } %half, i32 %b, 1
; CHECK-NEXT: ret { i32, i32 } %r
define { i32, i32 } @pairFromValues(i32 %a, i32 %b) {
  %half = insertvalue { i32, i32 } poison, i32 %a, 0
  %r = insertvalue { i32, i32 } %half, i32 %b, 1
  ret { i32, i32 } %r
}

; Half of the array is that of %q.
; CHECK-LABEL: define {{.*}}@partOfMemberRebuilt(
; CHECK: %r = insertvalue { i32, [2 x i32] } %half, i32 %b, 1, 0
; CHECK-NEXT: ret { i32, [2 x i32] } %r
define { i32, [2 x i32] } @partOfMemberRebuilt({ i32, [2 x i32] } %p, { i32, [2 x i32] } %q) {
  %a = extractvalue { i32, [2 x i32] } %p, 0
  %b = extractvalue { i32, [2 x i32] } %p, 1, 0
  %half = insertvalue { i32, [2 x i32] } %q, i32 %a, 0
  %r = insertvalue { i32, [2 x i32] } %half, i32 %b, 1, 0
  ret { i32, [2 x i32] } %r
}

; --- What must stay where it is

; The ret must name the call.
; CHECK-LABEL: define {{.*}}@mustTail(
; CHECK: %r = musttail call i32 @llvm.smax.i32(i32 1, i32 2)
; CHECK-NEXT: ret i32 %r
define i32 @mustTail(i32 %x, i32 %y) {
  %r = musttail call i32 @llvm.smax.i32(i32 1, i32 2)
  ret i32 %r
}

; A terminator cannot be replaced by a value.
; CHECK-LABEL: define {{.*}}@invoked(
; CHECK: invoke i32 @abs
define i32 @invoked() personality ptr @personality {
entry:
  %r = invoke i32 @abs(i32 -2) to label %out unwind label %pad
out:
  ret i32 %r
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i32 0
}

; In a dead block a value may be its own simplification.
; CHECK-LABEL: define {{.*}}@deadUser(
; CHECK: %self = add i32 %self, 0
define i32 @deadUser(i32 %x) {
entry:
  br label %loop
loop:
  %zero = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = and i32 %x, 0
  br label %loop
dead:
  %self = add i32 %self, %zero
  ret i32 %self
}
