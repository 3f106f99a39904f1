; Edges that nearly decide a branch, or nearly bring its compare.
; RUN: miniopt -jump-threading %s | %valid | FileCheck %s
; RUN: miniopt -passes='jump-threading<threshold=0>' %s | FileCheck %s --check-prefix=NOTHING
%nested = type { { [2 x i1], i1 } }
declare void @a()
declare i1 @test()

; --- What an edge decides

; CHECK-LABEL: @insertsPartOfMember(
; CHECK: join:
; CHECK-NEXT: phi
define i32 @insertsPartOfMember(i1 %c, %nested %other) {
entry:
  br i1 %c, label %known, label %join
known:
  %set = insertvalue %nested %other, [2 x i1] [i1 true, i1 true], 0, 0
  br label %join
join:
  %pair = phi %nested [ %set, %known ], [ %other, %entry ]
  %member = extractvalue %nested %pair, 0
  %test = extractvalue { [2 x i1], i1 } %member, 1
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; It is threaded, but by the part and not by the whole member.
; CHECK-LABEL: @extractsPartOfMember(
; CHECK: known:
; CHECK-NEXT: br label %no
define i32 @extractsPartOfMember(i1 %c, { [2 x i1] } %other) {
entry:
  br i1 %c, label %known, label %join
known:
  br label %join
join:
  %pair = phi { [2 x i1] } [ { [2 x i1] [i1 true, i1 false] }, %known ], [ %other, %entry ]
  %test = extractvalue { [2 x i1] } %pair, 0, 1
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @extractsFromParameter(
; CHECK: join:
; CHECK-NEXT: extractvalue
define i32 @extractsFromParameter(i1 %c, { i1 } %pair) {
entry:
  br i1 %c, label %known, label %join
known:
  call void @a()
  br label %join
join:
  %test = extractvalue { i1 } %pair, 0
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @extractsFromEarlierPhi(
; CHECK: join:
; CHECK-NEXT: extractvalue
define i32 @extractsFromEarlierPhi(i1 %c, i1 %d, { i1 } %other) {
entry:
  br i1 %c, label %known, label %middle
known:
  br label %middle
middle:
  %pair = phi { i1 } [ { i1 true }, %known ], [ %other, %entry ]
  br i1 %d, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  %test = extractvalue { i1 } %pair, 0
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @comparesVectors(
; CHECK: join:
; CHECK-NEXT: phi
define i32 @comparesVectors(i1 %c, <2 x i32> %x, <2 x i32> %y) {
entry:
  br i1 %c, label %known, label %join
known:
  br label %join
join:
  %v = phi <2 x i32> [ %x, %known ], [ %y, %entry ]
  %lanes = icmp eq <2 x i32> %v, %x
  %bits = bitcast <2 x i1> %lanes to i2
  %test = icmp eq i2 %bits, -1
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @comparesPoison(
; CHECK: join:
; CHECK-NEXT: phi
define i32 @comparesPoison(i1 %c, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  br label %join
join:
  %v = phi i32 [ poison, %known ], [ %x, %entry ]
  %test = icmp eq i32 %v, poison
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @testedFiveEdgesBefore(
; CHECK: br i1 %go.fourth, label %join,
define i32 @testedFiveEdgesBefore(i1 %test, i1 %c) {
entry:
  br i1 %c, label %start, label %join
start:
  br i1 %test, label %first, label %no
first:
  %go.first = call i1 @test()
  br i1 %go.first, label %second, label %no
second:
  %go.second = call i1 @test()
  br i1 %go.second, label %third, label %no
third:
  %go.third = call i1 @test()
  br i1 %go.third, label %fourth, label %no
fourth:
  %go.fourth = call i1 @test()
  br i1 %go.fourth, label %join, label %no
join:
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @switchOfSeventeenWays(
; CHECK: i32 0, label %join{{$}}
define i32 @switchOfSeventeenWays(i1 %c, i32 %x) {
entry:
  br i1 %c, label %choose, label %join
choose:
  switch i32 %x, label %no [ i32 0, label %join
    i32 1, label %no  i32 2, label %no  i32 3, label %no  i32 4, label %no  i32 5, label %no
    i32 6, label %no  i32 7, label %no  i32 8, label %no  i32 9, label %no  i32 10, label %no
    i32 11, label %no  i32 12, label %no  i32 13, label %no  i32 14, label %no  i32 15, label %no ]
join:
  %test = icmp eq i32 %x, 0
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; --- An edge that brings a compare

; CHECK-LABEL: @onlyTheThreshold(
; CHECK: br i1 %less, label %yes, label %no
; NOTHING-LABEL: @onlyTheThreshold(
; NOTHING-NOT: br i1 %less
define i32 @onlyTheThreshold(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = icmp slt i32 %x, 0
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @phiOfEarlierBlock(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @phiOfEarlierBlock(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %middle
known:
  %less = icmp slt i32 %x, 0
  br label %middle
middle:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  %go = call i1 @test()
  br i1 %go, label %arm, label %join
arm:
  call void @a()
  br label %join
join:
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @phiWithOtherUse(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @phiWithOtherUse(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = icmp slt i32 %x, 0
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  br i1 %test, label %use, label %no
use:
  %r = zext i1 %test to i32
  ret i32 %r
no:
  ret i32 0
}

; CHECK-LABEL: @blockWithWork(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @blockWithWork(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = icmp slt i32 %x, 0
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  call void @a()
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @endsInSwitch(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @endsInSwitch(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = icmp slt i32 %x, 0
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  switch i1 %test, label %no [ i1 true, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @sourceWithTwoWays(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @sourceWithTwoWays(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = icmp slt i32 %x, 0
  %go = call i1 @test()
  br i1 %go, label %join, label %no
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @entryIsNoCompare(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @entryIsNoCompare(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  %less = trunc i32 %x to i1
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @compareFromBefore(
; CHECK: %test = phi i1 [ %less, %known ]
define i32 @compareFromBefore(i1 %c, i1 %d, i32 %x) {
entry:
  %less = icmp slt i32 %x, 0
  br i1 %c, label %known, label %join
known:
  call void @a()
  br label %join
join:
  %test = phi i1 [ %less, %known ], [ %d, %entry ]
  br i1 %test, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; --- The size of a copy

; NOTHING-LABEL: @extractionIsFree(
; NOTHING-NOT: phi i1
; NOTHING: ret i32 0
define i32 @extractionIsFree(i1 %c, i1 %d, { i32 } %pair) {
entry:
  br i1 %c, label %known, label %join
known:
  br label %join
join:
  %test = phi i1 [ true, %known ], [ %d, %entry ]
  %member = extractvalue { i32 } %pair, 0
  br i1 %test, label %yes, label %no
yes:
  ret i32 %member
no:
  ret i32 0
}
