; Near misses of the rewrites of vectors: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"

; --- Lanes

define i32 @laneOfScalable(i32 %x, <vscale x 2 x i32> %v) {
  %written = insertelement <vscale x 2 x i32> %v, i32 %x, i32 0
  %r = extractelement <vscale x 2 x i32> %written, i32 1
  ret i32 %r
}

define i32 @laneOutOfRange(i32 %x, <4 x i32> %v) {
  %written = insertelement <4 x i32> %v, i32 %x, i32 0
  %r = extractelement <4 x i32> %written, i32 9
  ret i32 %r
}

define i32 @variableLane(i32 %x, i32 %y, <4 x i32> %v) {
  %written = insertelement <4 x i32> %v, i32 %x, i32 0
  %r = extractelement <4 x i32> %written, i32 %y
  ret i32 %r
}

define i32 @laneOfPoisonMask(<4 x i32> %v, <4 x i32> %w) {
  %mixed = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 poison, i32 4, i32 1, i32 5>
  %r = extractelement <4 x i32> %mixed, i32 0
  ret i32 %r
}

define <vscale x 1 x i32> @scalableSplat(<vscale x 1 x i32> %v) {
  %r = shufflevector <vscale x 1 x i32> %v, <vscale x 1 x i32> poison, <vscale x 1 x i32> zeroinitializer
  ret <vscale x 1 x i32> %r
}

define <17 x i8> @tooManyLanes(<17 x i8> %v, <17 x i8> %w) {
  %lane = extractelement <17 x i8> %w, i32 1
  %r = insertelement <17 x i8> %v, i8 %lane, i32 0
  ret <17 x i8> %r
}

define <4 x i32> @insertedAnywhere(i32 %x, i32 %y, <4 x i32> %v) {
  %r = insertelement <4 x i32> %v, i32 %x, i32 %y
  ret <4 x i32> %r
}

define <4 x i32> @threeSources(<4 x i32> %v, <4 x i32> %w, <4 x i32> %u) {
  %first = extractelement <4 x i32> %v, i32 1
  %second = extractelement <4 x i32> %w, i32 2
  %half = insertelement <4 x i32> %u, i32 %first, i32 0
  %r = insertelement <4 x i32> %half, i32 %second, i32 1
  ret <4 x i32> %r
}

define <4 x i32> @shuffleAlready(<4 x i32> %v, <4 x i32> %w) {
  %r = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  ret <4 x i32> %r
}

define <4 x i32> @insertedIntoShuffle(<4 x i32> %v, <4 x i32> %w) {
  %mixed = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  %lane = extractelement <4 x i32> %v, i32 3
  %r = insertelement <4 x i32> %mixed, i32 %lane, i32 0
  ret <4 x i32> %r
}

; --- Masks

define <4 x i1> @extendedBytes(<4 x i8> %v) {
  %wide = sext <4 x i8> %v to <4 x i32>
  %r = icmp slt <4 x i32> %wide, zeroinitializer
  ret <4 x i1> %r
}

define <4 x i1> @findsZeros(<4 x i1> %v) {
  %wide = sext <4 x i1> %v to <4 x i32>
  %r = icmp eq <4 x i32> %wide, zeroinitializer
  ret <4 x i1> %r
}

define <4 x i1> @comparedWithOthers(<4 x i1> %v, <4 x i32> %w) {
  %wide = sext <4 x i1> %v to <4 x i32>
  %r = icmp ne <4 x i32> %wide, %w
  ret <4 x i1> %r
}

define <4 x i1> @truncatedArgument(<4 x i32> %v) {
  %r = trunc <4 x i32> %v to <4 x i1>
  ret <4 x i1> %r
}

define <4 x i1> @truncatedSum(<4 x i32> %v, <4 x i32> %w) {
  %sum = add <4 x i32> %v, %w
  %r = trunc <4 x i32> %sum to <4 x i1>
  ret <4 x i1> %r
}

define <4 x i1> @shiftedByVariable(<4 x i32> %v, <4 x i32> %w) {
  %down = lshr <4 x i32> %v, %w
  %r = trunc <4 x i32> %down to <4 x i1>
  ret <4 x i1> %r
}

define <4 x i8> @signsAsBytes(<4 x i32> %v) {
  %signs = lshr <4 x i32> %v, splat (i32 31)
  %r = trunc <4 x i32> %signs to <4 x i8>
  ret <4 x i8> %r
}

define <4 x i32> @dividedByZero(<4 x i32> %v) {
  %r = sdiv <4 x i32> %v, zeroinitializer
  ret <4 x i32> %r
}
