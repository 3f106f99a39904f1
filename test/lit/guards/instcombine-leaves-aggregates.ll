; Near misses of the rewrites of structs and arrays: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
%pair = type { i32, i32 }
declare void @use(...)
declare void @work()
declare i32 @__CxxFrameHandler3(...)

; --- Extracts

define i32 @selectNeededWhole(i1 %c, %pair %w) {
  %s = select i1 %c, %pair %w, %pair zeroinitializer
  call void (...) @use(%pair %s)
  %r = extractvalue %pair %s, 0
  ret i32 %r
}

define i32 @neitherArmAtHand(i1 %c, %pair %v, %pair %w) {
  %s = select i1 %c, %pair %v, %pair %w
  %r = extractvalue %pair %s, 0
  ret i32 %r
}

define i32 @noEntryAtHand(i1 %c, %pair %v, %pair %w) {
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %s = phi %pair [ %v, %left ], [ %w, %right ]
  %r = extractvalue %pair %s, 0
  ret i32 %r
}

define i32 @phiNeededWhole(i1 %c, %pair %w) {
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %s = phi %pair [ zeroinitializer, %left ], [ %w, %right ]
  call void (...) @use(%pair %s)
  %r = extractvalue %pair %s, 0
  ret i32 %r
}

; The extract would be carried round the loop for ever.
define i32 @memberComesRound(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %s = phi %pair [ zeroinitializer, %entry ], [ %next, %loop ]
  %r = extractvalue %pair %s, 0
  %next = insertvalue %pair %s, i32 %x, 1
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %r
}

define void @noPlaceBeforeCatchSwitch(ptr %p, %pair %w) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %second unwind label %cleanup
second:
  invoke void @work() to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch []
  catchret from %catch to label %exit
cleanup:
  %s = phi %pair [ zeroinitializer, %entry ], [ %w, %dispatch ]
  %pad = cleanuppad within none []
  %r = extractvalue %pair %s, 0
  store i32 %r, ptr %p
  cleanupret from %pad unwind to caller
exit:
  ret void
}

; --- Loads and stores

define void @scalableMembers(ptr %p, { <vscale x 2 x i32>, <vscale x 2 x i32> } %w) {
  store { <vscale x 2 x i32>, <vscale x 2 x i32> } %w, ptr %p, align 8
  ret void
}

define i32 @hugeLoad(ptr %p) {
  %s = load [1025 x i32], ptr %p
  %r = extractvalue [1025 x i32] %s, 1
  ret i32 %r
}

define i32 @volatileLoad(ptr %p) {
  %s = load volatile %pair, ptr %p
  %r = extractvalue %pair %s, 1
  ret i32 %r
}

define i32 @loadNeededWhole(ptr %p) {
  %s = load %pair, ptr %p
  call void (...) @use(%pair %s)
  %r = extractvalue %pair %s, 1
  ret i32 %r
}

define void @tooManyLeaves(ptr %p, [5 x [5 x i32]] %w) {
  store [5 x [5 x i32]] %w, ptr %p
  ret void
}

define void @tooManyMembers(ptr %p, [25 x i8] %w) {
  store [25 x i8] %w, ptr %p
  ret void
}

define void @emptyMember(ptr %p, { i32, {} } %w) {
  store { i32, {} } %w, ptr %p
  ret void
}

define void @undefStored(ptr %p) {
  store %pair undef, ptr %p
  ret void
}

; --- Pairs that are put together again

define %pair @membersOfOtherType({ i32, i32, i32 } %w) {
  %first = extractvalue { i32, i32, i32 } %w, 0
  %second = extractvalue { i32, i32, i32 } %w, 1
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define %pair @membersOfTwoPairs(%pair %v, %pair %w) {
  %first = extractvalue %pair %v, 0
  %second = extractvalue %pair %w, 1
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define { i32, i32, i32 } @thirdMemberIsNew({ i32, i32, i32 } %w) {
  %first = extractvalue { i32, i32, i32 } %w, 0
  %second = extractvalue { i32, i32, i32 } %w, 1
  %half = insertvalue { i32, i32, i32 } zeroinitializer, i32 %first, 0
  %r = insertvalue { i32, i32, i32 } %half, i32 %second, 1
  ret { i32, i32, i32 } %r
}

define [2 x i32] @arrayIsNoException(i1 %c, [2 x i32] %v, [2 x i32] %w) {
  %v0 = extractvalue [2 x i32] %v, 0
  %v1 = extractvalue [2 x i32] %v, 1
  %w0 = extractvalue [2 x i32] %w, 0
  %w1 = extractvalue [2 x i32] %w, 1
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %first = phi i32 [ %v0, %left ], [ %w0, %right ]
  %second = phi i32 [ %v1, %left ], [ %w1, %right ]
  %half = insertvalue [2 x i32] poison, i32 %first, 0
  %r = insertvalue [2 x i32] %half, i32 %second, 1
  ret [2 x i32] %r
}

define %pair @onlySecondIsPhi(i32 %x, i32 %y, i1 %c, i32 %first) {
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %second = phi i32 [ %x, %left ], [ %y, %right ]
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define %pair @onlyFirstIsPhi(i32 %x, i32 %y, i1 %c, i32 %second) {
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %first = phi i32 [ %x, %left ], [ %y, %right ]
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define %pair @firstNeededAlone(i1 %c, %pair %v, %pair %w) {
  %v0 = extractvalue %pair %v, 0
  %v1 = extractvalue %pair %v, 1
  %w0 = extractvalue %pair %w, 0
  %w1 = extractvalue %pair %w, 1
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %first = phi i32 [ %v0, %left ], [ %w0, %right ]
  %second = phi i32 [ %v1, %left ], [ %w1, %right ]
  call void (...) @use(i32 %first)
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define %pair @secondNeededAlone(i1 %c, %pair %v, %pair %w) {
  %v0 = extractvalue %pair %v, 0
  %v1 = extractvalue %pair %v, 1
  %w0 = extractvalue %pair %w, 0
  %w1 = extractvalue %pair %w, 1
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %first = phi i32 [ %v0, %left ], [ %w0, %right ]
  %second = phi i32 [ %v1, %left ], [ %w1, %right ]
  call void (...) @use(i32 %second)
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}

define %pair @phisOfTwoBlocks(i1 %c, i1 %d, %pair %v, %pair %w) {
  %v0 = extractvalue %pair %v, 0
  %v1 = extractvalue %pair %v, 1
  %w0 = extractvalue %pair %w, 0
  %w1 = extractvalue %pair %w, 1
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %first = phi i32 [ %v0, %left ], [ %w0, %right ]
  br i1 %d, label %more, label %last
more:
  br label %last
last:
  %second = phi i32 [ %v1, %join ], [ %w1, %more ]
  %half = insertvalue %pair poison, i32 %first, 0
  %r = insertvalue %pair %half, i32 %second, 1
  ret %pair %r
}
