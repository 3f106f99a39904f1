; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-p:32:32-p1:64:64-i64:64"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
@g = global [64 x i8] zeroinitializer
@h = global i32 0
@k = global i32 0
@far = external addrspace(1) global [0 x i8]
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @two(i32, i32)
declare i32 @abs(i32)
declare void @idle() memory(none)
declare i32 @personality(...)

; --- Constants go right

; CHECK-LABEL: define {{.*}}@compareSwapped(
; CHECK: icmp sgt i32 %x, 5
define i1 @compareSwapped(i32 %x) {
  %r = icmp slt i32 5, %x
  ret i1 %r
}

; A promise goes with its argument.
; CHECK-LABEL: define {{.*}}@minimumSwapped(
; CHECK: (i32 %x, i32 range(i32 0, 10) 5)
define i32 @minimumSwapped(i32 %x) {
  %r = call i32 @llvm.smin.i32(i32 range(i32 0, 10) 5, i32 %x)
  ret i32 %r
}

; Only a minimum or maximum commutes.
; CHECK-LABEL: define {{.*}}@callNotSwapped(
; CHECK: %r = call i32 @two(i32 5, i32 %x)
; CHECK-NEXT: ret i32 %r
define i32 @callNotSwapped(i32 %x) {
  %r = call i32 @two(i32 5, i32 %x)
  ret i32 %r
}

; Subtraction does not commute.
; CHECK-LABEL: define {{.*}}@differenceNotSwapped(
; CHECK: %r = sub i32 5, %x
; CHECK-NEXT: ret i32 %r
define i32 @differenceNotSwapped(i32 %x) {
  %r = sub i32 5, %x
  ret i32 %r
}

; Neither is a constant.
; CHECK-LABEL: define {{.*}}@variablesNotSwapped(
; CHECK: %r = icmp slt i32 %x, %y
; CHECK-NEXT: ret i1 %r
define i1 @variablesNotSwapped(i32 %x, i32 %y) {
  %r = icmp slt i32 %x, %y
  ret i1 %r
}

; That would never end.
; CHECK-LABEL: define {{.*}}@constantsNotSwapped(
; CHECK: icmp ult ptr @h, @k
; CHECK-NEXT: icmp sgt i32 %x, 5
define i1 @constantsNotSwapped(i32 %x) {
  %c = icmp ult ptr @h, @k
  %d = icmp slt i32 5, %x
  %r = xor i1 %c, %d
  ret i1 %r
}

; --- Negations, selects, switches and stores

; CHECK-LABEL: define {{.*}}@inverted(
; CHECK: icmp sge i32 %x, %y
define i1 @inverted(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  %r = xor i1 %c, true
  ret i1 %r
}

; It is no negation.
; CHECK-LABEL: define {{.*}}@xorOfCompares(
; CHECK: %r = xor i1 %c, %d
; CHECK-NEXT: ret i1 %r
define i1 @xorOfCompares(i32 %x, i32 %y, i1 %d) {
  %c = icmp slt i32 %x, %y
  %r = xor i1 %c, %d
  ret i1 %r
}

; There is no compare.
; CHECK-LABEL: define {{.*}}@negatedParameter(
; CHECK: %r = xor i1 %c, true
; CHECK-NEXT: ret i1 %r
define i1 @negatedParameter(i1 %c) {
  %r = xor i1 %c, true
  ret i1 %r
}

; There is no compare.
; CHECK-LABEL: define {{.*}}@negatedCall(
; CHECK: %r = xor i1 %c, true
; CHECK-NEXT: ret i1 %r
define i1 @negatedCall() {
  %c = call i1 @test()
  %r = xor i1 %c, true
  ret i1 %r
}

; Two compares cost more.
; CHECK-LABEL: define {{.*}}@compareIsShared(
; CHECK: %r = xor i1 %c, true
; CHECK-NEXT: ret i1 %r
define i1 @compareIsShared(i32 %x, i32 %y, ptr %p) {
  %c = icmp slt i32 %x, %y
  store i1 %c, ptr %p
  %r = xor i1 %c, true
  ret i1 %r
}

; The weights change places too.
; CHECK-LABEL: define {{.*}}@branchOnNegation(
; CHECK: br i1 %c, label %no, label %yes, !prof [[SWAPPED:![0-9]+]]
define i32 @branchOnNegation(i1 %c) {
entry:
  %n = xor i1 %c, true
  br i1 %n, label %yes, label %no, !prof !0
yes:
  ret i32 1
no:
  ret i32 0
}

; It is no negation.
; CHECK-LABEL: define {{.*}}@branchOnXor(
; CHECK: br i1 %n, label %yes, label %no
define i32 @branchOnXor(i1 %c, i1 %d) {
entry:
  %n = xor i1 %c, %d
  br i1 %n, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; An `and` needs truth values.
; CHECK-LABEL: define {{.*}}@selectOfNumbers(
; CHECK: %r = select i1 %c, i32 %x, i32 0
; CHECK-NEXT: ret i32 %r
define i32 @selectOfNumbers(i1 %c, i32 noundef %x) {
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

; It is neither `and` nor `or`.
; CHECK-LABEL: define {{.*}}@selectOfTwoTruths(
; CHECK: %r = select i1 %c, i1 %d, i1 %e
; CHECK-NEXT: ret i1 %r
define i1 @selectOfTwoTruths(i1 %c, i1 noundef %d, i1 noundef %e) {
  %r = select i1 %c, i1 %d, i1 %e
  ret i1 %r
}

; %d may be poison when %c is false.
; CHECK-LABEL: define {{.*}}@selectStopsPoison(
; CHECK: %r = select i1 %c, i1 %d, i1 false
; CHECK-NEXT: ret i1 %r
define i1 @selectStopsPoison(i1 %c, i1 %d) {
  %r = select i1 %c, i1 %d, i1 false
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@switchOnSum(
; CHECK: switch i32 %x
; CHECK-NEXT: i32 -2, label %yes
define i32 @switchOnSum(i32 %x) {
entry:
  %v = add i32 %x, 3
  switch i32 %v, label %no [ i32 1, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; Only a sum is undone.
; CHECK-LABEL: define {{.*}}@switchOnProduct(
; CHECK: switch i32 %v
define i32 @switchOnProduct(i32 %x) {
entry:
  %v = mul i32 %x, 3
  switch i32 %v, label %no [ i32 3, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@switchOnExtension(
; CHECK: switch i8 %x
; CHECK-NEXT: i8 -56, label %yes
define i32 @switchOnExtension(i8 %x) {
entry:
  %v = zext i8 %x to i32
  switch i32 %v, label %no [ i32 200, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; No byte gives -1.
; CHECK-LABEL: define {{.*}}@caseBeyondZeroExtension(
; CHECK: switch i32 %v
define i32 @caseBeyondZeroExtension(i8 %x) {
entry:
  %v = zext i8 %x to i32
  switch i32 %v, label %no [ i32 -1, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; No byte gives 200.
; CHECK-LABEL: define {{.*}}@caseBeyondSignExtension(
; CHECK: switch i32 %v
define i32 @caseBeyondSignExtension(i8 %x) {
entry:
  %v = sext i8 %x to i32
  switch i32 %v, label %no [ i32 200, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; Integers beyond 128 bits are not computed with.
; CHECK-LABEL: define {{.*}}@switchOnWideExtension(
; CHECK: switch i256 %v
define i32 @switchOnWideExtension(i8 %x) {
entry:
  %v = zext i8 %x to i256
  switch i256 %v, label %no [ i256 1, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; Only a plain store of poison goes.
; CHECK-LABEL: define {{.*}}@stores(
; CHECK: store volatile i16 poison, ptr %p
; CHECK: store i32 undef, ptr %p
define void @stores(ptr %p) {
  store volatile i16 poison, ptr %p
  store i32 undef, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@poisonStore(
; CHECK-NEXT: ret void
define void @poisonStore(ptr %p) {
  store i8 poison, ptr %p
  ret void
}

; In a dead block a value may be its own simplification.
; CHECK-LABEL: define {{.*}}@deadUser(
; CHECK: %self = add i32 %self, 0
define i32 @deadUser(i32 %x) {
entry:
  %zero = and i32 %x, 0
  %y = add i32 %x, 5
  %z = sub i32 %y, %y
  ret i32 %zero
dead:
  %unused = add i32 %y, 1
  %self = add i32 %self, %zero
  ret i32 %self
}

; CHECK-LABEL: define {{.*}}@branchWithoutWeights(
; CHECK: br i1 %c, label %no, label %yes{{$}}
define i32 @branchWithoutWeights(i1 %c) {
entry:
  %n = xor i1 %c, true
  br i1 %n, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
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

; --- What is looked at again

; A dead block is not rewritten, even when its value loses a use.
; CHECK-LABEL: define {{.*}}@deadOperand(
; CHECK: %v = add i32 %x, 0
define void @deadOperand(i32 %x) {
entry:
  br label %end
dead:
  %v = add i32 %x, 0
  br label %end
end:
  %p = phi i32 [ 1, %entry ], [ %v, %dead ]
  ret void
}

; The phi that goes is one of its own operands.
; CHECK-LABEL: define {{.*}}@ownOperand(
; CHECK: ret i32 %x
define i32 @ownOperand(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi i32 [ %x, %entry ], [ %p, %loop ]
  br i1 %c, label %loop, label %out
out:
  ret i32 %p
}

; Then the compare can be inverted.
; CHECK-LABEL: define {{.*}}@lastOtherUseGoes(
; CHECK: icmp sge i32 %x, %y
define i1 @lastOtherUseGoes(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  %r = xor i1 %c, true
  %unused = zext i1 %c to i32
  %unusedToo = zext i1 %c to i64
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@nameIsKept(
; CHECK: ret i32 %kept{{$}}
define i32 @nameIsKept(i32 %x) {
  %kept = call i32 @get()
  %r = add i32 %kept, 0
  ret i32 %r
}

; --- What rules match

; A maximum is no minimum.
; CHECK-LABEL: define {{.*}}@otherIntrinsic(
; CHECK: %r = call i32 @llvm.smin.i32(i32 %m, i32 9)
; CHECK-NEXT: ret i32 %r
define i32 @otherIntrinsic(i32 %x) {
  %m = call i32 @llvm.smax.i32(i32 %x, i32 5)
  %r = call i32 @llvm.smin.i32(i32 %m, i32 9)
  ret i32 %r
}

; The rules are for scalars.
; CHECK-LABEL: define {{.*}}@lanesSubtracted(
; CHECK: %r = sub <2 x i32> %x, %x
; CHECK-NEXT: ret <2 x i32> %r
define <2 x i32> @lanesSubtracted(<2 x i32> %x) {
  %r = sub <2 x i32> %x, %x
  ret <2 x i32> %r
}

; --- Constants that rules compute

; CHECK-LABEL: define {{.*}}@addsZero(
; CHECK: icmp ult i32 %x, 10
define i1 @addsZero(i32 %x) {
  %low = icmp sgt i32 %x, -1
  %high = icmp slt i32 %x, 10
  %r = and i1 %low, %high
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@divides(
; CHECK: mul nsw i32 %x, 5
define i32 @divides(i32 %x) {
  %m = mul nsw i32 %x, 15
  %r = sdiv i32 %m, 3
  ret i32 %r
}

; --- Floats

; CHECK-LABEL: define {{.*}}@narrowedSum(
; CHECK: fadd float %x, %y
define float @narrowedSum(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = fadd double %a, %b
  %r = fptrunc double %s to float
  ret float %r
}

; CHECK-LABEL: define {{.*}}@narrowedCompare(
; CHECK: fcmp olt float %x, 5.0
define i1 @narrowedCompare(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %r = fcmp olt double %a, 0.5
  ret i1 %r
}

; 0.1 is no float.
; CHECK-LABEL: define {{.*}}@inexactConstant(
; CHECK: %r = fcmp olt double %a, 1.000000e-01
; CHECK-NEXT: ret i1 %r
define i1 @inexactConstant(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %r = fcmp olt double %a, 1.000000e-01
  ret i1 %r
}

; %d is no float.
; CHECK-LABEL: define {{.*}}@wideRight(
; CHECK: %r = fcmp olt double %a, %d
; CHECK-NEXT: ret i1 %r
define i1 @wideRight(float %x, float %y, double %d) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %r = fcmp olt double %a, %d
  ret i1 %r
}

; %d is no float.
; CHECK-LABEL: define {{.*}}@wideLeft(
; CHECK: %r = fcmp olt double %d, %a
; CHECK-NEXT: ret i1 %r
define i1 @wideLeft(float %x, float %y, double %d) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %r = fcmp olt double %d, %a
  ret i1 %r
}

; The operands would have different types.
; CHECK-LABEL: define {{.*}}@fromHalf(
; CHECK: %r = fcmp olt double %a, %c
; CHECK-NEXT: ret i1 %r
define i1 @fromHalf(float %x, float %y, half %h) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %c = fpext half %h to double
  %r = fcmp olt double %a, %c
  ret i1 %r
}

; Only scalars are narrowed.
; CHECK-LABEL: define {{.*}}@lanesWidened(
; CHECK: %r = fcmp olt <2 x double> %a, %a
; CHECK-NEXT: ret <2 x i1> %r
define <2 x i1> @lanesWidened(<2 x float> %x) {
  %a = fpext <2 x float> %x to <2 x double>
  %r = fcmp olt <2 x double> %a, %a
  ret <2 x i1> %r
}

; Only a double is narrowed.
; CHECK-LABEL: define {{.*}}@throughLongDouble(
; CHECK: %r = fptrunc x86_fp80 %s to float
; CHECK-NEXT: ret float %r
define float @throughLongDouble(float %x, float %y) {
  %a = fpext float %x to x86_fp80
  %s = fadd x86_fp80 %a, %a
  %r = fptrunc x86_fp80 %s to float
  ret float %r
}

; A tiny float would count as zero.
; CHECK-LABEL: define {{.*}}@flushing(
; CHECK: %r = fcmp olt double %a, %b
; CHECK-NEXT: ret i1 %r
define i1 @flushing(float %x, float %y) "denormal-fp-math-f32"="preserve-sign" {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %r = fcmp olt double %a, %b
  ret i1 %r
}

; The rounding mode may be another.
; CHECK-LABEL: define {{.*}}@strict(
; CHECK: %r = fptrunc double %s to float
; CHECK-NEXT: ret float %r
define float @strict(float %x, float %y) strictfp {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = fadd double %a, %b
  %r = fptrunc double %s to float
  ret float %r
}

; Two additions cost more.
; CHECK-LABEL: define {{.*}}@sumIsShared(
; CHECK: %r = fptrunc double %s to float
; CHECK-NEXT: ret float %r
define float @sumIsShared(float %x, float %y, ptr %p) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = fadd double %a, %b
  store double %s, ptr %p
  %r = fptrunc double %s to float
  ret float %r
}

; The result would be a float.
; CHECK-LABEL: define {{.*}}@narrowedToHalf(
; CHECK: %r = fptrunc double %s to half
; CHECK-NEXT: ret half %r
define half @narrowedToHalf(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = fadd double %a, %b
  %r = fptrunc double %s to half
  ret half %r
}

; Only the four basic operations are narrowed.
; CHECK-LABEL: define {{.*}}@narrowedRemainder(
; CHECK: %r = fptrunc double %s to float
; CHECK-NEXT: ret float %r
define float @narrowedRemainder(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = frem double %a, %b
  %r = fptrunc double %s to float
  ret float %r
}

; It has one operand.
; CHECK-LABEL: define {{.*}}@narrowedNegation(
; CHECK: %r = fptrunc double %s to float
; CHECK-NEXT: ret float %r
define float @narrowedNegation(float %x, float %y) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %s = fneg double %a
  %r = fptrunc double %s to float
  ret float %r
}

; There is no operation to narrow.
; CHECK-LABEL: define {{.*}}@narrowedParameter(
; CHECK: %r = fptrunc double %d to float
; CHECK-NEXT: ret float %r
define float @narrowedParameter(double %d) {
  %r = fptrunc double %d to float
  ret float %r
}

; CHECK-LABEL: define {{.*}}@reciprocal(
; CHECK: fmul float %x, 2.5
define float @reciprocal(float %x, float %y) {
  %r = fdiv float %x, 4.0
  ret float %r
}

; 1/3 is rounded.
; CHECK-LABEL: define {{.*}}@inexactReciprocal(
; CHECK: %r = fdiv float %x, 3.000000e+00
; CHECK-NEXT: ret float %r
define float @inexactReciprocal(float %x, float %y) {
  %r = fdiv float %x, 3.000000e+00
  ret float %r
}

; Its reciprocal is infinite as a float.
; CHECK-LABEL: define {{.*}}@tinyDivisor(
; CHECK: %r = fdiv float %x, 0x3730000000000000
; CHECK-NEXT: ret float %r
define float @tinyDivisor(float %x, float %y) {
  %r = fdiv float %x, 0x3730000000000000
  ret float %r
}

; The reciprocal is not known.
; CHECK-LABEL: define {{.*}}@variableDivisor(
; CHECK: %r = fdiv float %x, %y
; CHECK-NEXT: ret float %r
define float @variableDivisor(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}

; CHECK-LABEL: define {{.*}}@plusNegation(
; CHECK: fsub float %x, %y
define float @plusNegation(float %x, float %y) {
  %n = fneg float %y
  %r = fadd float %x, %n
  ret float %r
}

; CHECK-LABEL: define {{.*}}@widenedTwice(
; CHECK: fpext half %h to double
define double @widenedTwice(half %h) {
  %w = fpext half %h to float
  %r = fpext float %w to double
  ret double %r
}

; Only two widenings become one.
; CHECK-LABEL: define {{.*}}@widenedSum(
; CHECK: %r = fpext float %s to double
; CHECK-NEXT: ret double %r
define double @widenedSum(float %x, float %y) {
  %s = fadd float %x, %y
  %r = fpext float %s to double
  ret double %r
}

; --- Addresses

; CHECK-LABEL: define {{.*}}@constantAddress(
; CHECK: ret ptr getelementptr inbounds (i8, ptr @g, i32 3){{$}}
define ptr @constantAddress() {
  %r = getelementptr i8, ptr getelementptr (i8, ptr @g, i32 2), i32 1
  ret ptr %r
}

; The offset is not known.
; CHECK-LABEL: define {{.*}}@indexIsExpression(
; CHECK: %r = getelementptr i8, ptr getelementptr (i8, ptr @g, i32 ptrtoint (ptr @h to i32)), i32 1
; CHECK-NEXT: ret ptr %r
define ptr @indexIsExpression() {
  %r = getelementptr i8, ptr getelementptr (i8, ptr @g, i32 ptrtoint (ptr @h to i32)), i32 1
  ret ptr %r
}

; The offset needs all 64 bits.
; CHECK-LABEL: define {{.*}}@widerAddressSpace(
; CHECK: ret ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @far, i64 4294967297){{$}}
define ptr addrspace(1) @widerAddressSpace() {
  %r = getelementptr i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @far, i64 4294967296), i64 1
  ret ptr addrspace(1) %r
}

; No constant may step over a scalable vector.
; CHECK-LABEL: define {{.*}}@scalable(
; CHECK: %r = getelementptr [2 x <vscale x 4 x i32>], ptr @g, i32 1
; CHECK-NEXT: ret ptr %r
define ptr @scalable() {
  %r = getelementptr [2 x <vscale x 4 x i32>], ptr @g, i32 1
  ret ptr %r
}

; There is no object to name.
; CHECK-LABEL: define {{.*}}@fromNull(
; CHECK: %r = getelementptr i8, ptr null, i32 1
; CHECK-NEXT: ret ptr %r
define ptr @fromNull() {
  %r = getelementptr i8, ptr null, i32 1
  ret ptr %r
}

; The address is no constant.
; CHECK-LABEL: define {{.*}}@variableIndex(
; CHECK: %r = getelementptr i8, ptr @g, i32 %i
; CHECK-NEXT: ret ptr %r
define ptr @variableIndex(i32 %i) {
  %r = getelementptr i8, ptr @g, i32 %i
  ret ptr %r
}

; The result is a vector.
; CHECK-LABEL: define {{.*}}@lanesOfAddresses(
; CHECK: %r = getelementptr i32, <2 x ptr> %a, i32 1
; CHECK-NEXT: ret <2 x ptr> %r
define <2 x ptr> @lanesOfAddresses(ptr %p) {
  %a = getelementptr [4 x i32], ptr %p, i32 1, <2 x i32> zeroinitializer
  %r = getelementptr i32, <2 x ptr> %a, i32 1
  ret <2 x ptr> %r
}

; Only one of the two is inbounds.
; CHECK-LABEL: define {{.*}}@joined(
; CHECK: getelementptr [4 x i32], ptr %p, i32 %i, i32 2
define ptr @joined(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr inbounds [4 x i32], ptr %p, i32 %i
  %r = getelementptr [4 x i32], ptr %a, i32 0, i32 2
  ret ptr %r
}

; CHECK-LABEL: define {{.*}}@joinedInArray(
; CHECK: getelementptr [4 x i32], ptr %p, i32 1, i32 %i
define ptr @joinedInArray(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr [4 x i32], ptr %p, i32 1, i32 0
  %r = getelementptr i32, ptr %a, i32 %i
  ret ptr %r
}

; The steps have different sizes.
; CHECK-LABEL: define {{.*}}@otherElement(
; CHECK: %r = getelementptr i8, ptr %a, i32 %i
; CHECK-NEXT: ret ptr %r
define ptr @otherElement(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr [4 x i32], ptr %p, i32 1, i32 0
  %r = getelementptr i8, ptr %a, i32 %i
  ret ptr %r
}

; The inner index would be lost.
; CHECK-LABEL: define {{.*}}@notAtStart(
; CHECK: %r = getelementptr i32, ptr %a, i32 %i
; CHECK-NEXT: ret ptr %r
define ptr @notAtStart(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr [4 x i32], ptr %p, i32 1, i32 2
  %r = getelementptr i32, ptr %a, i32 %i
  ret ptr %r
}

; A field is chosen by a constant.
; CHECK-LABEL: define {{.*}}@inStruct(
; CHECK: %r = getelementptr i32, ptr %a, i32 %i
; CHECK-NEXT: ret ptr %r
define ptr @inStruct(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr { i32, i8 }, ptr %p, i32 1, i32 0
  %r = getelementptr i32, ptr %a, i32 %i
  ret ptr %r
}

; The inner part may be invariant in a loop.
; CHECK-LABEL: define {{.*}}@twoVariables(
; CHECK: %r = getelementptr [4 x i32], ptr %a, i32 0, i32 %j
; CHECK-NEXT: ret ptr %r
define ptr @twoVariables(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr [4 x i32], ptr %p, i32 %i
  %r = getelementptr [4 x i32], ptr %a, i32 0, i32 %j
  ret ptr %r
}

; The multiplication would be done twice.
; CHECK-LABEL: define {{.*}}@innerIsShared(
; CHECK: %r = getelementptr [4 x i32], ptr %a, i32 0, i32 2
; CHECK-NEXT: ret ptr %r
define ptr @innerIsShared(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr [4 x i32], ptr %p, i32 %i
  store i32 0, ptr %a
  %r = getelementptr [4 x i32], ptr %a, i32 0, i32 2
  ret ptr %r
}

; The multiplication may move into a loop.
; CHECK-LABEL: define {{.*}}@innerInOtherBlock(
; CHECK: %r = getelementptr [4 x i32], ptr %a, i32 0, i32 2
; CHECK-NEXT: ret ptr %r
define ptr @innerInOtherBlock(ptr %p, i32 %i, i32 %j) {
entry:
  %a = getelementptr [4 x i32], ptr %p, i32 %i
  br label %next
next:
  call void @a()
  %r = getelementptr [4 x i32], ptr %a, i32 0, i32 2
  ret ptr %r
}

; Only one of the two is inbounds.
; CHECK-LABEL: define {{.*}}@offsetsAdded(
; CHECK: getelementptr i8, ptr %p, i32 6
define ptr @offsetsAdded(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr i32, ptr %p, i32 1
  %r = getelementptr inbounds i16, ptr %a, i32 1
  ret ptr %r
}

; The size of the vector is not known.
; CHECK-LABEL: define {{.*}}@offsetUnknown(
; CHECK: %r = getelementptr i16, ptr %a, i32 1
; CHECK-NEXT: ret ptr %r
define ptr @offsetUnknown(ptr %p, i32 %i, i32 %j) {
  %a = getelementptr <vscale x 4 x i32>, ptr %p, i32 1
  %r = getelementptr i16, ptr %a, i32 1
  ret ptr %r
}

; --- Loads from a choice of addresses

; CHECK-LABEL: define {{.*}}@loadOfSelect(
; CHECK: load i32, ptr @h
; CHECK-NEXT: load i32, ptr @k
; CHECK-NEXT: select i1 %c
define i32 @loadOfSelect(i1 %c) {
  %a = select i1 %c, ptr @h, ptr @k
  %r = load i32, ptr %a
  ret i32 %r
}

; There must be one access.
; CHECK-LABEL: define {{.*}}@volatileLoad(
; CHECK: %r = load volatile i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @volatileLoad(i1 %c) {
  %a = select i1 %c, ptr @h, ptr @k
  %r = load volatile i32, ptr %a
  ret i32 %r
}

; %p may be null when %c is true.
; CHECK-LABEL: define {{.*}}@oneMayFault(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @oneMayFault(i1 %c, ptr %p) {
  %a = select i1 %c, ptr @h, ptr %p
  %r = load i32, ptr %a
  ret i32 %r
}

; A load is no choice.
; CHECK-LABEL: define {{.*}}@loadOfLoad(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @loadOfLoad() {
  %a = load ptr, ptr @h
  %r = load i32, ptr %a
  ret i32 %r
}

; The sanitizer would see a load that the program does not make.
; CHECK-LABEL: define {{.*}}@checkedForRaces(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @checkedForRaces(i1 %c) sanitize_thread {
  %a = select i1 %c, ptr @h, ptr @k
  %r = load i32, ptr %a
  ret i32 %r
}

; The sanitizer would see a load that the program does not make.
; CHECK-LABEL: define {{.*}}@checkedForAddresses(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @checkedForAddresses(i1 %c) sanitize_address {
  %a = select i1 %c, ptr @h, ptr @k
  %r = load i32, ptr %a
  ret i32 %r
}

; The sanitizer would see a load that the program does not make.
; CHECK-LABEL: define {{.*}}@checkedForTags(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @checkedForTags(i1 %c) sanitize_hwaddress {
  %a = select i1 %c, ptr @h, ptr @k
  %r = load i32, ptr %a
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@loadOfPhi(
; CHECK: load i32, ptr @k
; CHECK: load i32, ptr @h
; CHECK: phi i32
define i32 @loadOfPhi(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ]
  %r = load i32, ptr %a
  ret i32 %r
}

; The load must see the store.
; CHECK-LABEL: define {{.*}}@storeBetween(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @storeBetween(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ]
  store i32 1, ptr @h
  %r = load i32, ptr %a
  ret i32 %r
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@farFromPhi(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @farFromPhi(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ]
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  call void @idle()
  %r = load i32, ptr %a
  ret i32 %r
}

; The load has other predecessors.
; CHECK-LABEL: define {{.*}}@phiInOtherBlock(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @phiInOtherBlock(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ]
  br label %next
next:
  %x = add i32 1, 1
  %r = load i32, ptr %a
  ret i32 %r
}

; The load must see what the call stores.
; CHECK-LABEL: define {{.*}}@afterInvoke(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @afterInvoke(i1 %c) personality ptr @personality {
entry:
  invoke void @a() to label %end unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %left
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ]
  %r = load i32, ptr %a
  ret i32 %r
}

; Both entries for one block must be the same value.
; CHECK-LABEL: define {{.*}}@twoEdges(
; CHECK: %r = load i32, ptr %a
; CHECK-NEXT: ret i32 %r
define i32 @twoEdges(i1 %c) {
entry:
  br i1 %c, label %end, label %end
left:
  call void @a()
  br label %end
end:
  %a = phi ptr [ @h, %left ], [ @k, %entry ], [ @k, %entry ]
  %r = load i32, ptr %a
  ret i32 %r
}

; --- Operations on phis

; CHECK-LABEL: define {{.*}}@foldedIntoPhi(
; CHECK: phi i32 [ 7, %left ], [ 14, %right ]
define i32 @foldedIntoPhi(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  %r = mul i32 %p, 7
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@oneEntryComputed(
; CHECK: icmp eq i32 %x, 7
; CHECK-NEXT: br label %end
; CHECK: phi i1 [ false, %left ]
define i1 @oneEntryComputed(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ %x, %right ]
  %r = icmp eq i32 %p, 7
  ret i1 %r
}

; The products are not known.
; CHECK-LABEL: define {{.*}}@variableOperand(
; CHECK: %r = mul i32 %p, %x
; CHECK-NEXT: ret i32 %r
define i32 @variableOperand(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  %r = mul i32 %p, %x
  ret i32 %r
}

; A store has no value to fold.
; CHECK-LABEL: define {{.*}}@storeOfPhi(
; CHECK: store i32 %p, ptr @h
define i32 @storeOfPhi(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  store i32 %p, ptr @h
  %r = call i32 @get()
  ret i32 %r
}

; Two phis cost more.
; CHECK-LABEL: define {{.*}}@phiIsShared(
; CHECK: %r = mul i32 %p, 7
; CHECK-NEXT: ret i32 %r
define i32 @phiIsShared(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  call void @use(i32 %p)
  %r = mul i32 %p, 7
  ret i32 %r
}

; A phi there has other edges.
; CHECK-LABEL: define {{.*}}@userInOtherBlock(
; CHECK: %r = mul i32 %p, 7
; CHECK-NEXT: ret i32 %r
define i32 @userInOtherBlock(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  br label %next
next:
  call void @c()
  %r = mul i32 %p, 7
  ret i32 %r
}

; Two compares cost more.
; CHECK-LABEL: define {{.*}}@twoEntriesComputed(
; CHECK: %r = icmp eq i32 %p, 7
; CHECK-NEXT: ret i1 %r
define i1 @twoEntriesComputed(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ %x, %left ], [ %y, %right ]
  %r = icmp eq i32 %p, 7
  ret i1 %r
}

; Arithmetic may trap, and the call before it may never return.
; CHECK-LABEL: define {{.*}}@divisionInSource(
; CHECK: %r = sdiv i32 %p, 7
; CHECK-NEXT: ret i32 %r
define i32 @divisionInSource(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ %x, %right ]
  call void @c()
  %r = sdiv i32 %p, 7
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@castFolded(
; CHECK: phi i64 [ 1, %left ], [ 2, %right ]
define i64 @castFolded(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ 2, %right ]
  %r = zext i32 %p to i64
  ret i64 %r
}

; The compare would run on the other way too.
; CHECK-LABEL: define {{.*}}@sourceBranches(
; CHECK: %r = icmp eq i32 %p, 7
; CHECK-NEXT: ret i1 %r
define i1 @sourceBranches(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %end
right:
  call void @b()
  br i1 %c, label %end, label %left
end:
  %p = phi i32 [ 1, %left ], [ %x, %right ]
  %r = icmp eq i32 %p, 7
  ret i1 %r
}

; No code moves into a dead block.
; CHECK-LABEL: define {{.*}}@sourceIsDead(
; CHECK: %r = icmp eq i32 %p, 7
; CHECK-NEXT: ret i1 %r
define i1 @sourceIsDead(i1 %c, i32 %x, i32 %y) {
entry:
  br label %left
left:
  call void @a()
  br label %end
right:
  call void @b()
  br label %end
end:
  %p = phi i32 [ 1, %left ], [ %x, %right ]
  %r = icmp eq i32 %p, 7
  ret i1 %r
}

; The compare would go round for ever.
; CHECK-LABEL: define {{.*}}@roundLoop(
; CHECK: %r = icmp eq i32 %p, 7
define void @roundLoop() {
entry:
  br label %loop
loop:
  %p = phi i32 [ 1, %entry ], [ %x, %again ]
  %r = icmp eq i32 %p, 7
  br i1 %r, label %out, label %again
again:
  %x = call i32 @get()
  br label %loop
out:
  ret void
}

; Both sums are computed once, after the phis and the landing pad.
; CHECK-LABEL: define {{.*}}@copiesAfterPad(
; CHECK: pad:
; CHECK-NEXT: landingpad
; CHECK-DAG: mul i32 %x, %y
; CHECK-DAG: xor i32 %x, %y
define i32 @copiesAfterPad(i32 %x, i32 %y) personality ptr @personality {
entry:
  %a = mul i32 %x, %y
  %d = xor i32 %x, %y
  invoke void @a() to label %next unwind label %pad
next:
  %b = mul i32 %x, %y
  %e = xor i32 %x, %y
  invoke void @b() to label %out unwind label %pad
out:
  ret i32 0
pad:
  %p = phi i32 [ %a, %entry ], [ %b, %next ]
  %q = phi i32 [ %d, %entry ], [ %e, %next ]
  %caught = landingpad { ptr, i32 } cleanup
  %r = call i32 @two(i32 %p, i32 %q)
  ret i32 %r
}

; CHECK: [[SWAPPED]] = !{!"branch_weights", i32 1, i32 9}

!0 = !{!"branch_weights", i32 9, i32 1}
