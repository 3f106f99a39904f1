; The alias analysis, as gvn sees it: a load is %kept if a write before it may have changed its memory.
; RUN: miniopt -gvn %s | %valid | %keeps %s
target datalayout = "e-p1:128:128:128:128-p2:32:32-i64:64"

@first = global i32 0
@second = global i32 0
@errno = global i32 0
@library = external global i32
@readOnly = external constant i32

declare void @unknown()
declare void @take(ptr)
declare void @borrow(ptr captures(none))
declare void @writeArgument(ptr captures(none)) memory(argmem: write)
declare void @writeLanes(<2 x ptr>) memory(argmem: write)
declare void @writeNone(i64) memory(argmem: write)
declare void @pure() memory(none)
declare i32 @twice() returns_twice memory(none)
declare ptr @find()
declare noalias ptr @allocate() memory(inaccessiblemem: readwrite)
declare ptr @malloc(i64)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memset.p0.i128(ptr, i8, i128, i1)
declare void @llvm.lifetime.start.p0(ptr)

; --- Addresses

define i32 @nextItem(ptr %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %a = getelementptr i32, ptr %p, i32 %i
  %b = getelementptr i32, ptr %p, i32 %j
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @sumDistributes(ptr %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %a = getelementptr i32, ptr %p, i32 %j
  %c = getelementptr i32, ptr %p, i32 %i
  %b = getelementptr i8, ptr %c, i64 4
  store i32 1, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

; In 32 bits, %i + 1 may be far below %i.
define i32 @sumWraps(ptr %p, i32 %i) {
  %j = add i32 %i, 1
  %a = getelementptr i32, ptr %p, i32 %j
  %c = getelementptr i32, ptr %p, i32 %i
  %b = getelementptr i8, ptr %c, i64 4
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @productWraps(ptr %p, i32 %i) {
  %j = mul i32 %i, 4
  %a = getelementptr i8, ptr %p, i32 %j
  %b = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @shiftWraps(ptr %p, i32 %i) {
  %j = shl i32 %i, 2
  %a = getelementptr i8, ptr %p, i32 %j
  %b = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; As a factor, 1 << 7 would be negative in 8 bits; such a shift stays an index of its own.
define i32 @shiftIntoSign(ptr %p, i8 %i) {
  %j = shl nsw i8 %i, 7
  %a = getelementptr i8, ptr %p, i8 %j
  %b = getelementptr [128 x i8], ptr %p, i8 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @xorIsNoSumProductOrShift(ptr %p, i64 %i) {
  %j = xor i64 %i, 2
  %a = getelementptr i8, ptr %p, i64 %j
  %c = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %c, i64 2
  %twice = getelementptr i16, ptr %p, i64 %i
  %shifted = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %twice
  %kept.product = load i32, ptr %a
  %y = load i32, ptr %shifted
  %z = add i32 %x, %y
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @xorIsNoShift(ptr %p, i64 %i) {
  %j = xor i64 %i, 2
  %a = getelementptr i8, ptr %p, i64 %j
  %b = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @signThenZeroExtension(ptr %p, i8 %i) {
  %j = sext i8 %i to i16
  %k = zext i16 %j to i64
  %a = getelementptr i32, ptr %p, i64 %k
  %b = getelementptr i32, ptr %p, i8 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @zeroAgainstSignExtension(ptr %p, i8 %i) {
  %k = zext i8 %i to i64
  %a = getelementptr i32, ptr %p, i64 %k
  %b = getelementptr i32, ptr %p, i8 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @extensionsDoNotCancel(ptr %p, i8 %i) {
  %k = zext i8 %i to i64
  %c = getelementptr i32, ptr %p, i64 %k
  %a = getelementptr i32, ptr %c, i8 %i
  %b = getelementptr i64, ptr %p, i8 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @indicesDoNotAddUp(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr [1 x i32], ptr %p, i64 %i, i64 %j
  %b = getelementptr i64, ptr %p, i64 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @otherScale(ptr %p, i64 %i) {
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i64, ptr %p, i64 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @oneIndexMore(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 0
  %b = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; An address has room for four indices.
define i32 @fifthIndex(ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %m) {
  %n = add i64 %m, 1
  %a = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %n
  %b = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 1
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @scalableStep(ptr %p, i64 %i) {
  %a = getelementptr <vscale x 1 x i32>, ptr %p, i64 1
  %b = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %p
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @scalableStepIsNotItsLeast(ptr %p, i64 %i) {
  %a = getelementptr <vscale x 1 x i32>, ptr %p, i64 1
  %b = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; Where a lane of <8 x i1> lies is not given by the size of an i1.
define i32 @lanesOfBits(ptr %p) {
  %a = getelementptr <8 x i1>, ptr %p, i64 0, i64 4
  %b = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; The index is cut to 32 bits, which this sum wraps.
define i32 @truncatedIndex(ptr addrspace(2) %p, i64 %i) {
  %j = add i64 %i, 4294967296
  %a = getelementptr i8, ptr addrspace(2) %p, i64 %i
  %b = getelementptr i8, ptr addrspace(2) %p, i64 %j
  store i32 1, ptr addrspace(2) %a
  store i32 2, ptr addrspace(2) %b
  %kept = load i32, ptr addrspace(2) %a
  ret i32 %kept
}

; Offsets are held in 64 bits.
define i32 @wideIndex(ptr addrspace(1) %p) {
  %b = getelementptr i8, ptr addrspace(1) %p, i128 18446744073709551616
  store i32 1, ptr addrspace(1) %b
  %kept = load i32, ptr addrspace(1) %p
  ret i32 %kept
}

define i32 @pointerFromLane(<1 x ptr> %lanes, ptr %b) {
  %a = bitcast <1 x ptr> %lanes to ptr
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; The search for the object gives up, and then the pointer may be into any.
define i32 @longChain(i64 %i, i1 %c) {
  %s0 = alloca i32
  %s1 = getelementptr i8, ptr %s0, i64 %i
  %s2 = getelementptr i8, ptr %s1, i64 %i
  %s3 = getelementptr i8, ptr %s2, i64 %i
  %s4 = getelementptr i8, ptr %s3, i64 %i
  %s5 = getelementptr i8, ptr %s4, i64 %i
  %s6 = getelementptr i8, ptr %s5, i64 %i
  %s7 = getelementptr i8, ptr %s6, i64 %i
  %s8 = getelementptr i8, ptr %s7, i64 %i
  %s9 = getelementptr i8, ptr %s8, i64 %i
  %s10 = getelementptr i8, ptr %s9, i64 %i
  %s11 = getelementptr i8, ptr %s10, i64 %i
  %s12 = getelementptr i8, ptr %s11, i64 %i
  %s13 = getelementptr i8, ptr %s12, i64 %i
  %s14 = getelementptr i8, ptr %s13, i64 %i
  %s15 = getelementptr i8, ptr %s14, i64 %i
  %s16 = getelementptr i8, ptr %s15, i64 %i
  %s17 = getelementptr i8, ptr %s16, i64 %i
  %s18 = getelementptr i8, ptr %s17, i64 %i
  %s19 = getelementptr i8, ptr %s18, i64 %i
  %s20 = getelementptr i8, ptr %s19, i64 %i
  %s21 = getelementptr i8, ptr %s20, i64 %i
  %s22 = getelementptr i8, ptr %s21, i64 %i
  %s23 = getelementptr i8, ptr %s22, i64 %i
  %s24 = getelementptr i8, ptr %s23, i64 %i
  %s25 = getelementptr i8, ptr %s24, i64 %i
  %s26 = getelementptr i8, ptr %s25, i64 %i
  %s27 = getelementptr i8, ptr %s26, i64 %i
  %s28 = getelementptr i8, ptr %s27, i64 %i
  %s29 = getelementptr i8, ptr %s28, i64 %i
  %s30 = getelementptr i8, ptr %s29, i64 %i
  %s31 = getelementptr i8, ptr %s30, i64 %i
  %s32 = getelementptr i8, ptr %s31, i64 %i
  %s33 = getelementptr i8, ptr %s32, i64 %i
  %s34 = getelementptr i8, ptr %s33, i64 %i
  %s35 = getelementptr i8, ptr %s34, i64 %i
  %s36 = getelementptr i8, ptr %s35, i64 %i
  %s37 = getelementptr i8, ptr %s36, i64 %i
  %s38 = getelementptr i8, ptr %s37, i64 %i
  %s39 = getelementptr i8, ptr %s38, i64 %i
  %s40 = getelementptr i8, ptr %s39, i64 %i
  %s41 = getelementptr i8, ptr %s40, i64 %i
  %s42 = getelementptr i8, ptr %s41, i64 %i
  %s43 = getelementptr i8, ptr %s42, i64 %i
  %s44 = getelementptr i8, ptr %s43, i64 %i
  %s45 = getelementptr i8, ptr %s44, i64 %i
  %s46 = getelementptr i8, ptr %s45, i64 %i
  %s47 = getelementptr i8, ptr %s46, i64 %i
  %s48 = getelementptr i8, ptr %s47, i64 %i
  %s49 = getelementptr i8, ptr %s48, i64 %i
  %s50 = getelementptr i8, ptr %s49, i64 %i
  %other = alloca i32
  %merged = select i1 %c, ptr %s50, ptr %other
  store i32 1, ptr %s0
  %kept.far = load i32, ptr %s50
  store i32 2, ptr %s50
  %kept.direct = load i32, ptr %s0
  store i32 %kept.direct, ptr @first
  store i32 3, ptr %merged
  %kept = load i32, ptr %s0
  ret i32 %kept
}

define i32 @fifthIndexNoRoom(ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %m) {
  %c = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l
  %a = getelementptr i8, ptr %c, i64 %m
  %d = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l
  %b = getelementptr i8, ptr %d, i64 %m
  store i32 1, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

; With no room for the fifth, the two steps are not taken apart.
define i32 @fiveIndicesInOneStep(ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %m) {
  %a = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %m
  %b = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %m, i64 %l
  store i32 1, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; At the width of an address, a sum distributes even if it wraps.
define i32 @fullWidthIndexWraps(ptr %p, i64 %i) {
  %j = add i64 %i, 1
  %a = getelementptr i32, ptr %p, i64 %j
  %c = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i8, ptr %c, i64 4
  store i32 1, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @zeroStepOfUnknownSize(ptr %b) {
  %a = getelementptr [2 x <vscale x 1 x i32>], ptr %b, i64 0, i64 0
  store i32 1, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

; Unreachable code may hold a circle.
define i32 @indexOfItself(ptr %p) {
  ret i32 0
dead:
  %i = add i64 %i, 1
  %a = getelementptr i32, ptr %p, i64 %i
  %kept = load i32, ptr %a
  ret i32 %kept
}

; A vector of addresses is not taken apart.
define i32 @pointerFromIndexedLane(ptr %b) {
  %lanes = getelementptr i8, ptr %b, <1 x i64> <i64 0>
  %on = getelementptr i8, <1 x ptr> %lanes, i64 8
  %a = bitcast <1 x ptr> %on to ptr
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; --- Overlap

define i32 @overlapsFromAbove(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 3
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @overlapsFromBelow(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 -3
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @justAbove(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 4
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @justBelow(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 -4
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @stridesMeetAbove(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i64, ptr %p, i64 %i
  %c = getelementptr i64, ptr %p, i64 %j
  %b = getelementptr i8, ptr %c, i64 2
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @stridesMeetBelow(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i64, ptr %p, i64 %i
  %c = getelementptr i64, ptr %p, i64 %j
  %b = getelementptr i8, ptr %c, i64 6
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @stridesInterleave(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i64, ptr %p, i64 %i
  %c = getelementptr i64, ptr %p, i64 %j
  %b = getelementptr i8, ptr %c, i64 4
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @scalableStore(ptr %b) {
  %a = getelementptr i8, ptr %b, i64 16
  store i32 1, ptr %a
  store <vscale x 4 x i32> zeroinitializer, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @unknownReachBackwards(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 64
  store i32 1, ptr %a
  call void @writeArgument(ptr %b)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define <vscale x 4 x i32> @scalableLoad(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 16
  store <vscale x 4 x i32> zeroinitializer, ptr %a
  store i32 2, ptr %b
  %kept = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %kept
}

define i32 @hugeFill(ptr %b) {
  %a = getelementptr i8, ptr %b, i64 8
  store i32 1, ptr %a
  call void @llvm.memset.p0.i128(ptr %b, i8 0, i128 18446744073709551616, i1 false)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @fillOfUnknownSize(ptr %b, i64 %n) {
  %a = getelementptr i8, ptr %b, i64 8
  store i32 1, ptr %a
  call void @llvm.memset.p0.i64(ptr %b, i8 0, i64 %n, i1 false)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @volatileFill(ptr %a) {
  store i32 1, ptr %a
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 true)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define <vscale x 4 x i32> @scalableLoadFromBelow(ptr %b) {
  %a = getelementptr i8, ptr %b, i64 -4096
  store <vscale x 4 x i32> zeroinitializer, ptr %a
  store i32 2, ptr %b
  %kept = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %kept
}

define <vscale x 4 x i32> @scalableLoadInsideFill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 32, i1 false)
  %a = getelementptr i8, ptr %p, i64 16
  %kept = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %kept
}

define <vscale x 4 x i32> @unknownSizeReachesBack(ptr %b) {
  %a = getelementptr i8, ptr %b, i64 64
  store <vscale x 4 x i32> zeroinitializer, ptr %a
  store i32 2, ptr %b
  %kept = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %kept
}

; --- Objects

define i32 @twoVariables() {
  store i32 1, ptr @first
  store i32 2, ptr @second
  %gone = load i32, ptr @first
  ret i32 %gone
}

define i32 @variableAndParameter(ptr %b) {
  store i32 1, ptr @first
  store i32 2, ptr %b
  %kept = load i32, ptr @first
  ret i32 %kept
}

define i32 @parameterAndVariable(ptr %a) {
  store i32 1, ptr %a
  store i32 2, ptr @first
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @noAliasParameter(ptr noalias %a, ptr %b) {
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @resultsOfCalls() {
  %a = call ptr @find()
  %b = call ptr @find()
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @resultsOfIndirectCalls(ptr %f) {
  %a = call ptr %f()
  %b = call ptr %f()
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @allocations() {
  %a = call ptr @allocate()
  %b = call ptr @allocate()
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @eitherOfTwo(i1 %c) {
  %a = alloca i32
  %other = alloca i32
  %b = select i1 %c, ptr %other, ptr %a
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @neitherOfTwo(i1 %c) {
  %a = alloca i32
  %b = select i1 %c, ptr @first, ptr @second
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @noAliasParameterDerived(ptr noalias %a) {
  %b = freeze ptr %a
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @tooManyMerged(i1 %c) {
  %a = alloca i32
  %m0 = select i1 %c, ptr %a, ptr @first
  %m1 = select i1 %c, ptr @second, ptr %m0
  %m2 = select i1 %c, ptr @second, ptr %m1
  %m3 = select i1 %c, ptr @second, ptr %m2
  %m4 = select i1 %c, ptr @second, ptr %m3
  %m5 = select i1 %c, ptr @second, ptr %m4
  %m6 = select i1 %c, ptr @second, ptr %m5
  %m7 = select i1 %c, ptr @second, ptr %m6
  %m8 = select i1 %c, ptr @second, ptr %m7
  %m9 = select i1 %c, ptr @second, ptr %m8
  %m10 = select i1 %c, ptr @second, ptr %m9
  %m11 = select i1 %c, ptr @second, ptr %m10
  %m12 = select i1 %c, ptr @second, ptr %m11
  %m13 = select i1 %c, ptr @second, ptr %m12
  store i32 1, ptr %a
  store i32 2, ptr %m13
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @tooManyMergedAtCall(i1 %c) {
  %a = alloca i32
  %m0 = select i1 %c, ptr %a, ptr @first
  %m1 = select i1 %c, ptr @second, ptr %m0
  %m2 = select i1 %c, ptr @second, ptr %m1
  %m3 = select i1 %c, ptr @second, ptr %m2
  %m4 = select i1 %c, ptr @second, ptr %m3
  %m5 = select i1 %c, ptr @second, ptr %m4
  %m6 = select i1 %c, ptr @second, ptr %m5
  %m7 = select i1 %c, ptr @second, ptr %m6
  %m8 = select i1 %c, ptr @second, ptr %m7
  %m9 = select i1 %c, ptr @second, ptr %m8
  %m10 = select i1 %c, ptr @second, ptr %m9
  %m11 = select i1 %c, ptr @second, ptr %m10
  %m12 = select i1 %c, ptr @second, ptr %m11
  %m13 = select i1 %c, ptr @second, ptr %m12
  store i32 1, ptr %m13
  call void @unknown()
  %kept = load i32, ptr %m13
  ret i32 %kept
}

; An extracted lane may be the parameter, although it is no load or call.
define i32 @laneOfParameter(ptr noalias %a, i64 %i) {
  %lanes = getelementptr i8, ptr %a, <2 x i64> <i64 0, i64 1>
  %b = extractelement <2 x ptr> %lanes, i64 %i
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; The second question is answered from the cache.
define i32 @mergedTwice(i1 %c) {
  %a = alloca i32
  %other = alloca i32
  %x = call ptr @allocate()
  %b = select i1 %c, ptr %other, ptr %x
  store i32 1, ptr %a
  store i32 2, ptr %b
  %gone = load i32, ptr %a
  ret i32 %gone
}

; A load before the call in the round before read another object.
define i32 @allocationWritesItsResult(i1 %c) {
  br label %loop
loop:
  %a = call ptr @allocate()
  %kept = load i32, ptr %a
  store i32 1, ptr %a
  br i1 %c, label %loop, label %done
done:
  ret i32 %kept
}

define i32 @callWritesLanesOfLocal() {
  %a = alloca i32
  %lanes = getelementptr i8, ptr %a, <2 x i64> <i64 0, i64 1>
  store i32 1, ptr %a
  call void @writeLanes(<2 x ptr> %lanes)
  %kept = load i32, ptr %a
  ret i32 %kept
}

; --- Escapes

define i32 @lent() {
  %a = alloca i32
  call void @borrow(ptr %a)
  store i32 1, ptr %a
  call void @unknown()
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @compared(ptr %p) {
  %a = alloca i32
  %same = icmp eq ptr %a, %p
  store i32 1, ptr %a
  call void @unknown()
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @passed() {
  %a = alloca i32
  call void @take(ptr %a)
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @stored(ptr %p) {
  %a = alloca i32
  store ptr %a, ptr %p
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

; A device may have seen the address.
define i32 @accessedVolatile() {
  %a = alloca i32
  store volatile i32 0, ptr %a
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @spreadOverLanes() {
  %a = alloca i32
  %lanes = getelementptr i8, ptr %a, <2 x i64> <i64 0, i64 1>
  %bits = ptrtoint <2 x ptr> %lanes to <2 x i64>
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @madeANumber() {
  %a = alloca i32
  %bits = ptrtoint ptr %a to i64
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @called() {
  %a = alloca i32
  call void %a()
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @inBundle() {
  %a = alloca i32
  call void @pure() [ "keep"(ptr %a) ]
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @escapedAndLoadedBack(ptr %p) {
  %a = alloca i32
  call void @take(ptr %a)
  %b = load ptr, ptr %p
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

; Comparing gives away the bits of an address, but no way to its memory.
define i32 @comparedParameter(ptr noalias %a, ptr %p) {
  %same = icmp eq ptr %a, %p
  store i32 1, ptr %a
  call void @unknown()
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @memberOfAggregate({ ptr } %empty) {
  %a = alloca i32
  %holder = insertvalue { ptr } %empty, ptr %a, 0
  %frozen = freeze { ptr } %holder
  %b = extractvalue { ptr } %frozen, 0
  store i32 1, ptr %a
  store i32 2, ptr %b
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @lanesAreNotTraced(<2 x i64> %i) {
  %lanes = getelementptr i8, ptr @second, <2 x i64> %i
  store i32 1, ptr @first
  call void @writeLanes(<2 x ptr> %lanes)
  %kept = load i32, ptr @first
  ret i32 %kept
}

define i32 @putInAggregate() {
  %a = alloca i32
  %holder = insertvalue { ptr } poison, ptr %a, 0
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @lanesCountAsEscape(<2 x i64> %i) {
  %a = alloca i32
  %lanes = getelementptr i8, ptr %a, <2 x i64> %i
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

; --- Calls

define i32 @callWritesVariable() {
  store i32 1, ptr @first
  call void @unknown()
  %kept = load i32, ptr @first
  ret i32 %kept
}

define i32 @callWritesArgument(ptr %a) {
  store i32 1, ptr %a
  call void @writeArgument(ptr %a)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @callWritesOtherArgument() {
  store i32 1, ptr @first
  call void @writeArgument(ptr @second)
  %gone = load i32, ptr @first
  ret i32 %gone
}

define i32 @callWritesLanes(<2 x ptr> %lanes) {
  store i32 1, ptr @first
  call void @writeLanes(<2 x ptr> %lanes)
  %kept = load i32, ptr @first
  ret i32 %kept
}

define i32 @numberIsNoPointer(ptr %a, i64 %n) {
  store i32 1, ptr %a
  call void @writeNone(i64 %n)
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @returnsTwice() {
  %a = alloca i32
  store i32 1, ptr %a
  %again = call i32 @twice()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @bundle() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @pure() [ "deopt"() ]
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @constantMemory() {
  %x = load i32, ptr @readOnly
  call void @unknown()
  %gone = load i32, ptr @readOnly
  %sum = add i32 %x, %gone
  ret i32 %sum
}

define i32 @restoreFreesDynamicSlot(i32 %n) {
  %top = call ptr @llvm.stacksave.p0()
  %a = alloca i32, i32 %n
  store i32 1, ptr %a
  call void @llvm.stackrestore.p0(ptr %top)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @restoreLeavesStaticSlot(ptr %top) {
  %a = alloca i32
  store i32 1, ptr %a
  call void @llvm.stackrestore.p0(ptr %top)
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @errnoByPointer(ptr %a) {
  store i32 1, ptr %a
  %memory = call ptr @malloc(i64 4)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @errnoOfLibrary() {
  store i32 1, ptr @library
  %memory = call ptr @malloc(i64 4)
  %kept = load i32, ptr @library
  ret i32 %kept
}

define i32 @errnoByName() {
  store i32 1, ptr @errno
  %memory = call ptr @malloc(i64 4)
  %kept = load i32, ptr @errno
  ret i32 %kept
}

define i32 @errnoIsNoOwnVariable() {
  store i32 1, ptr @first
  %memory = call ptr @malloc(i64 4)
  %gone = load i32, ptr @first
  ret i32 %gone
}

define i64 @errnoIsNoLong(ptr %a) {
  store i64 1, ptr %a
  %memory = call ptr @malloc(i64 4)
  %gone = load i64, ptr %a
  ret i64 %gone
}

define i32 @errnoIsNoLocal() {
  %a = alloca i32
  call void @take(ptr %a)
  store i32 1, ptr %a
  %memory = call ptr @malloc(i64 4)
  %gone = load i32, ptr %a
  ret i32 %gone
}

define <vscale x 4 x i32> @errnoInUnknownSize(ptr %a) {
  store <vscale x 4 x i32> zeroinitializer, ptr %a
  %memory = call ptr @malloc(i64 4)
  %kept = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %kept
}

; --- Atomic and volatile accesses

define i32 @acquire() {
  store i32 1, ptr @first
  %flag = load atomic i32, ptr @second acquire, align 4
  %kept = load i32, ptr @first
  ret i32 %kept
}

define i32 @acquireAndEscapedLocal() {
  %a = alloca i32
  call void @take(ptr %a)
  store i32 1, ptr %a
  %flag = load atomic i32, ptr @second acquire, align 4
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @acquireAndPrivateLocal() {
  %a = alloca i32
  store i32 1, ptr %a
  %flag = load atomic i32, ptr @second acquire, align 4
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @acquireAndParameter(ptr %a) {
  store i32 1, ptr %a
  %flag = load atomic i32, ptr @second acquire, align 4
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @volatileLoad(ptr %a) {
  store i32 1, ptr %a
  %seen = load volatile i32, ptr %a
  %kept = load i32, ptr %a
  ret i32 %kept
}

; --- The beginning of memory

define i32 @freshSlot() {
  %a = alloca i32
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @otherFreshSlot(ptr %p) {
  %a = alloca i32
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @baseIsNoSlot() {
  %a = call ptr @find()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @otherLifetime() {
  %a = alloca i32
  %b = alloca i32
  call void @take(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @partlyStored(ptr %p) {
  %a = getelementptr i8, ptr %p, i64 -2
  %b = getelementptr i8, ptr %p, i64 2
  store i32 1, ptr %p
  %kept.below = load i32, ptr %a
  %kept.above = load i32, ptr %b
  %sum = add i32 %kept.below, %kept.above
  ret i32 %sum
}

define i32 @scalableStoreHoldsNoKnownPart(ptr %p, <vscale x 4 x i32> %v) {
  store <vscale x 4 x i32> zeroinitializer, ptr %p
  %a = getelementptr i8, ptr %p, i64 64
  %kept = load i32, ptr %a
  ret i32 %kept
}

; An earlier load counts only if it is of the same type.
define i32 @loadOfOtherType(ptr %p) {
  %wide = load i64, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

; --- Addresses that a block computes

define i32 @baseLoadedInBlock(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %a = load volatile ptr, ptr @first
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @indexComputedInBlock(i1 %c, ptr %p, i64 %i) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %j = mul i64 %i, %i
  %a = getelementptr i32, ptr %p, i64 %j
  %kept = load i32, ptr %a
  ret i32 %kept
}

; The store of the round before was to another item.
define i32 @indexOfLastRound(ptr %p, i1 %c) {
  br label %loop
loop:
  %i = phi i64 [ 0, %0 ], [ %next, %loop ]
  %a = getelementptr i32, ptr %p, i64 %i
  %kept = load i32, ptr %a
  store i32 1, ptr %a
  %next = add i64 %i, 1
  br i1 %c, label %loop, label %done
done:
  ret i32 %kept
}

define i32 @baseOfLastRound(ptr %p, i1 %c) {
  br label %loop
loop:
  %a = phi ptr [ %p, %0 ], [ %next, %loop ]
  %kept = load i32, ptr %a
  store i32 1, ptr %a
  %next = getelementptr i32, ptr %a, i64 1
  br i1 %c, label %loop, label %done
done:
  ret i32 %kept
}

define i32 @baseChosenInBlock(i1 %c, i1 %d, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %a = select i1 %d, ptr %p, ptr %q
  %kept = load i32, ptr %a
  ret i32 %kept
}

; On the left, the base has four indices already, and the fifth must not be lost.
define i32 @noRoomInPredecessor(i1 %c, ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 %m) {
  %deep = getelementptr [1 x [1 x [1 x [1 x i32]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l
  store i32 1, ptr %deep
  br i1 %c, label %left, label %join
left:
  %twin = getelementptr [1 x [1 x [1 x [4 x i8]]]], ptr %p, i64 %i, i64 %j, i64 %k, i64 %l, i64 0
  br label %join
join:
  %base = phi ptr [ %twin, %left ], [ %deep, %0 ]
  %a = getelementptr i8, ptr %base, i64 %m
  %kept = load i32, ptr %a
  ret i32 %kept
}

; --- Types

define i32 @intAndFloat(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !11
  %gone = load i32, ptr %a, !tbaa !10
  ret i32 %gone
}

define i32 @intAndChar(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !12
  %kept = load i32, ptr %a, !tbaa !10
  ret i32 %kept
}

define i32 @twoFields(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !13
  store i32 2, ptr %b, !tbaa !14
  %gone = load i32, ptr %a, !tbaa !13
  ret i32 %gone
}

define i32 @fieldAndItsType(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !13
  store i32 2, ptr %b, !tbaa !10
  %kept = load i32, ptr %a, !tbaa !13
  ret i32 %kept
}

define i32 @otherLanguage(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !15
  %kept = load i32, ptr %a, !tbaa !10
  ret i32 %kept
}

define i32 @untaggedStore(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b
  %kept = load i32, ptr %a, !tbaa !10
  ret i32 %kept
}

define i32 @untaggedLoad(ptr %a, ptr %b) {
  store i32 1, ptr %a
  store i32 2, ptr %b, !tbaa !10
  %kept = load i32, ptr %a
  ret i32 %kept
}

; At a known place, a union works whatever the types say.
define i32 @punning(ptr %a) {
  %b = getelementptr i8, ptr %a, i64 2
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !11
  %kept = load i32, ptr %a, !tbaa !10
  ret i32 %kept
}

define i32 @typesInOneArray(ptr %a, i64 %i) {
  %b = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !11
  %gone = load i32, ptr %a, !tbaa !10
  ret i32 %gone
}

define i32 @sameTypeInOneArray(ptr %a, i64 %i) {
  %b = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %a, !tbaa !10
  store i32 2, ptr %b, !tbaa !10
  %kept = load i32, ptr %a, !tbaa !10
  ret i32 %kept
}

; Tags with sizes are not understood.
define i32 @newFormatOfLoad(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !16
  store i32 2, ptr %b, !tbaa !11
  %kept = load i32, ptr %a, !tbaa !16
  ret i32 %kept
}

define i32 @newFormatOfStore(ptr %a, ptr %b) {
  store i32 1, ptr %a, !tbaa !11
  store i32 2, ptr %b, !tbaa !16
  %kept = load i32, ptr %a, !tbaa !11
  ret i32 %kept
}

!0 = !{!"C"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!"another language"}
!6 = !{!"word", !5, i64 0}
!7 = !{!0, i64 4, !"sized"}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!1, !1, i64 0}
!13 = !{!4, !2, i64 0}
!14 = !{!4, !2, i64 4}
!15 = !{!6, !6, i64 0}
!16 = !{!7, !7, i64 0, i64 4}

; Types go by their names, even where two nodes list different members.
define i32 @oneNameForTwoTypes(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!31, !31, i64 0}
  store i32 2, ptr %q, !tbaa !{!33, !33, i64 0}
  %kept = load i32, ptr %p, !tbaa !{!31, !31, i64 0}
  ret i32 %kept
}

!30 = !{!"root"}
!31 = !{!"word", !30, i64 0}
!32 = !{!"byte", !30, i64 0}
!33 = !{!"word", !32, i64 0}
