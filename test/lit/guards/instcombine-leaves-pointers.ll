; Near misses of the rewrites of addresses: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64-p1:16:16-p2:128:128-ni:3"
@weak = extern_weak global [8 x i8]
declare void @use(...)

; --- Compares of two steps from one pointer

define i1 @longStep(ptr %p, i64 %j) {
  %left = getelementptr inbounds i8, ptr %p, i64 134217728
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @longStepForwardAfterBack(ptr %p, i64 %j) {
  %left = getelementptr inbounds [4 x i8], ptr %p, i64 -16777216, i64 67108868
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @longStepBackAfterForward(ptr %p, i64 %j) {
  %left = getelementptr inbounds [4 x i8], ptr %p, i64 16777216, i64 -67108868
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @longSumForward(ptr %p, i64 %j) {
  %left = getelementptr inbounds [4 x i8], ptr %p, i64 16777216, i64 1
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @longSumBack(ptr %p, i64 %j) {
  %left = getelementptr inbounds [4 x i8], ptr %p, i64 -16777216, i64 -1
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @indexIsTruncated(ptr %p, i128 %i, i64 %j) {
  %left = getelementptr inbounds i8, ptr %p, i128 %i
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @twoIndices(ptr %p, i64 %i, i64 %j, i64 %k) {
  %left = getelementptr inbounds [1 x i8], ptr %p, i64 %k, i64 %i
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @laneOfVector(ptr %p, i64 %i, i64 %j) {
  %left = getelementptr inbounds <4 x i8>, ptr %p, i64 0, i64 %i
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @twoScales(ptr %p, i64 %i, i64 %j) {
  %left = getelementptr inbounds i32, ptr %p, i64 %i
  %right = getelementptr inbounds i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @scalableElements(ptr %p, i64 %i) {
  %left = getelementptr inbounds <vscale x 4 x i8>, ptr %p, i64 %i
  %r = icmp ult ptr %left, %p
  ret i1 %r
}

define i1 @hugeElements(ptr %p, i64 %i) {
  %left = getelementptr inbounds [134217728 x i8], ptr %p, i64 %i
  %r = icmp ult ptr %left, %p
  ret i1 %r
}

define i1 @emptyElements(ptr %p, i64 %i) {
  %left = getelementptr inbounds [0 x i8], ptr %p, i64 %i, i64 3
  %r = icmp ult ptr %p, %left
  ret i1 %r
}

define i1 @rightMayWrap(ptr %p, i64 %i, i64 %j) {
  %left = getelementptr inbounds i8, ptr %p, i64 %i
  %right = getelementptr i8, ptr %p, i64 %j
  %r = icmp ult ptr %left, %right
  ret i1 %r
}

define i1 @narrowAddresses(ptr addrspace(1) %p, i16 %i) {
  %left = getelementptr inbounds i8, ptr addrspace(1) %p, i16 %i
  %r = icmp ult ptr addrspace(1) %left, %p
  ret i1 %r
}

define i1 @wideAddresses(ptr addrspace(2) %p, i64 %i) {
  %left = getelementptr inbounds i8, ptr addrspace(2) %p, i64 %i
  %r = icmp ult ptr addrspace(2) %left, %p
  ret i1 %r
}

define i1 @nonIntegral(ptr addrspace(3) %p, i64 %i) {
  %left = getelementptr inbounds i8, ptr addrspace(3) %p, i64 %i
  %r = icmp ult ptr addrspace(3) %left, %p
  ret i1 %r
}

; --- Compares of casts, and with null

define i1 @addressAndNumber(ptr %p, i64 %i) {
  %address = ptrtoint ptr %p to i64
  %r = icmp eq i64 %address, %i
  ret i1 %r
}

define i1 @addressesOfTwoSpaces(ptr %p, ptr addrspace(4) %q) {
  %left = ptrtoint ptr %p to i64
  %right = ptrtoint ptr addrspace(4) %q to i64
  %r = icmp eq i64 %left, %right
  ret i1 %r
}

define i1 @constantBase(i64 %i) {
  %element = getelementptr inbounds i8, ptr @weak, i64 %i
  %r = icmp eq ptr %element, null
  ret i1 %r
}

define i1 @nullMayBeInObject(ptr addrspace(4) %p, i64 %i) {
  %element = getelementptr inbounds i8, ptr addrspace(4) %p, i64 %i
  %r = icmp eq ptr addrspace(4) %element, null
  ret i1 %r
}

define i1 @signOfAddress(ptr %p, i64 %i) {
  %element = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp slt ptr %element, null
  ret i1 %r
}

define i1 @neitherArmKnown(i1 %c, ptr %p, ptr %q) {
  %chosen = select i1 %c, ptr %p, ptr %q
  %r = icmp eq ptr %chosen, null
  ret i1 %r
}

define i1 @nullFirstAndNeeded(i1 %c, ptr %q) {
  %chosen = select i1 %c, ptr null, ptr %q
  call void (...) @use(ptr %chosen)
  %r = icmp eq ptr %chosen, null
  ret i1 %r
}

define i1 @nullSecondAndNeeded(i1 %c, ptr %p) {
  %chosen = select i1 %c, ptr %p, ptr null
  call void (...) @use(ptr %chosen)
  %r = icmp eq ptr %chosen, null
  ret i1 %r
}

define i1 @armsAreNumbers(i32 %x, i32 %y, i1 %c) {
  %odd = or i32 %x, 1
  %chosen = select i1 %c, i32 %odd, i32 %y
  %r = icmp eq i32 %chosen, 0
  ret i1 %r
}

; --- Near misses of `p + (q - p)`

define i64 @furtherByVariable(ptr %p, ptr %q, i64 %j) {
  %to = ptrtoint ptr %q to i64
  %from = ptrtoint ptr %p to i64
  %distance = sub i64 %to, %from
  %end = getelementptr [1 x i8], ptr %p, i64 %distance, i64 %j
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i64 @furtherByConstant(ptr %p, ptr %q) {
  %to = ptrtoint ptr %q to i64
  %from = ptrtoint ptr %p to i64
  %distance = sub i64 %to, %from
  %end = getelementptr [1 x i8], ptr %p, i64 %distance, i64 4
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i64 @fromThirdPointer(ptr %p, ptr %q, ptr %third) {
  %to = ptrtoint ptr %q to i64
  %from = ptrtoint ptr %p to i64
  %distance = sub i64 %to, %from
  %end = getelementptr i8, ptr %third, i64 %distance
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i16 @narrowRoundTrip(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %to = ptrtoint ptr addrspace(1) %q to i16
  %from = ptrtoint ptr addrspace(1) %p to i16
  %distance = sub i16 %to, %from
  %end = getelementptr i8, ptr addrspace(1) %p, i16 %distance
  %r = ptrtoint ptr addrspace(1) %end to i16
  ret i16 %r
}

define i128 @wideRoundTrip(ptr addrspace(2) %p, ptr addrspace(2) %q) {
  %to = ptrtoint ptr addrspace(2) %q to i128
  %from = ptrtoint ptr addrspace(2) %p to i128
  %distance = sub i128 %to, %from
  %end = getelementptr i8, ptr addrspace(2) %p, i128 %distance
  %r = ptrtoint ptr addrspace(2) %end to i128
  ret i128 %r
}

define i64 @stepsCancel(ptr %p) {
  %end = getelementptr [4 x i8], ptr %p, i64 1, i64 -4
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i64 @toNumber(ptr %p, i64 %i) {
  %from = ptrtoint ptr %p to i64
  %distance = sub i64 %i, %from
  %end = getelementptr i8, ptr %p, i64 %distance
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i1 @toOtherSpace(ptr %p, ptr addrspace(4) %q, ptr %third) {
  %to = ptrtoint ptr addrspace(4) %q to i64
  %from = ptrtoint ptr %p to i64
  %distance = sub i64 %to, %from
  %end = getelementptr i8, ptr %p, i64 %distance
  %r = icmp eq ptr %end, %third
  ret i1 %r
}

; --- Casts

define ptr @numberIsNoAddress() {
  %r = inttoptr i32 5 to ptr
  ret ptr %r
}

define i64 @stepFromPointer(ptr %p, i64 %i) {
  %end = getelementptr i8, ptr %p, i64 %i
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i64 @wordsFromNull(i64 %i) {
  %end = getelementptr i32, ptr null, i64 %i
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

define i64 @narrowStepFromNull(i32 %x) {
  %end = getelementptr i8, ptr null, i32 %x
  %r = ptrtoint ptr %end to i64
  ret i64 %r
}

; The address has only 16 bits of the step.
define i64 @truncatedStepFromNull(i64 %i) {
  %end = getelementptr i8, ptr addrspace(1) null, i64 %i
  %r = ptrtoint ptr addrspace(1) %end to i64
  ret i64 %r
}
