; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
@first = global i32 0
@second = global i32 0
@perThread = thread_local global i32 0
@imported = external dllimport global i32

; CHECK-DAG: @switch.table.addresses.0 = {{.*}} [ptr @first, ptr null, ptr @second]
; CHECK-DAG: @switch.table.holes.0 = {{.*}} [i32 7, i32 1, i32 42, i32 9]
; CHECK-DAG: @switch.table.impossibleHoles.0 = {{.*}} [i32 7, i32 1, i32 7, i32 9]
; CHECK-DAG: @switch.table.floats.0 = {{.*}} [3 x float]

; --- Gathering tests

; CHECK-LABEL: define {{.*}}@gathered(
; CHECK: switch i32 %x, label %out
; CHECK-NEXT: i32 1, label %first
; CHECK-NEXT: i32 5, label %second
define void @gathered(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The first test wins.
; CHECK-LABEL: define {{.*}}@repeatedCase(
; CHECK: br i1 {{.*}}, label %first, label %out
define void @repeatedCase(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 1
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; It holds for many values.
; CHECK-LABEL: define {{.*}}@orderTest(
; CHECK-NOT: switch
; CHECK: next:
define void @orderTest(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp ult i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; A case must be a constant.
; CHECK-LABEL: define {{.*}}@variableCase(
; CHECK-NOT: switch
; CHECK: next:
define void @variableCase(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, %y
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; A switch tests one value.
; CHECK-LABEL: define {{.*}}@otherSubject(
; CHECK-NOT: switch
; CHECK: next:
define void @otherSubject(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %y, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The compare would stay as well.
; CHECK-LABEL: define {{.*}}@compareIsShared(
; CHECK-NOT: switch
; CHECK: next:
define void @compareIsShared(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  %z = zext i1 %one to i32
  call void @use(i32 %z)
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The weights would be lost.
; CHECK-LABEL: define {{.*}}@weighed(
; CHECK-NOT: switch
; CHECK: next:
define void @weighed(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next, !prof !3
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The call would be lost.
; CHECK-LABEL: define {{.*}}@callBefore(
; CHECK-NOT: switch
; CHECK: next:
define void @callBefore(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  call void @c()
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The call would be lost.
; CHECK-LABEL: define {{.*}}@callAfter(
; CHECK-NOT: switch
; CHECK: next:
define void @callAfter(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  call void @c()
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The call would be lost.
; CHECK-LABEL: define {{.*}}@callAlone(
; CHECK-NOT: switch
; CHECK: next:
define void @callAlone(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  %five = icmp eq i32 %x, 5
  br i1 %one, label %first, label %next
next:
  call void @c()
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; A jump to the address needs the block.
; CHECK-LABEL: define {{.*}}@nextWithAddress(
; CHECK-NOT: switch
; CHECK: next:
define void @nextWithAddress(i32 %x, i32 %y, ptr %p) {
entry:
  store ptr blockaddress(@nextWithAddress, %next), ptr %p
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The second test runs only when %x is 1.
; CHECK-LABEL: define {{.*}}@testedWhenEqual(
; CHECK-NOT: switch
; CHECK: next:
define void @testedWhenEqual(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %next, label %first
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}

; The pragmas belong to the second branch.
; CHECK-LABEL: define {{.*}}@latchTest(
; CHECK: next:
define void @latchTest() {
entry:
  br label %loop
loop:
  %x = call i32 @get()
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %loop, label %out, !llvm.loop !0
first:
  call void @a()
  ret void
out:
  ret void
}

; The phi tells the two edges apart.
; CHECK-LABEL: define {{.*}}@entriesDiffer(
; CHECK-NOT: switch
; CHECK: next:
define i32 @entriesDiffer(i32 %x) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %end, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %end, label %other
other:
  call void @a()
  br label %end
end:
  %v = phi i32 [ 1, %entry ], [ 2, %next ], [ 3, %other ]
  ret i32 %v
}

; CHECK-LABEL: define {{.*}}@entriesAgree(
; CHECK: switch i32 %x
define i32 @entriesAgree(i32 %x) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %end, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %end, label %other
other:
  call void @a()
  br label %end
end:
  %v = phi i32 [ 1, %entry ], [ 1, %next ], [ 3, %other ]
  ret i32 %v
}

; A phi that the first test does not reach is no obstacle.
; CHECK-LABEL: define {{.*}}@phiOfNewTarget(
; CHECK: switch i32 %x
define i32 @phiOfNewTarget(i32 %x) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %end, label %other
first:
  ret i32 0
other:
  call void @a()
  br label %end
end:
  %v = phi i32 [ 2, %next ], [ 3, %other ]
  ret i32 %v
}

; Folding leaves %loop with no edge but its own.
; CHECK-LABEL: define {{.*}}@ownTest(
; CHECK-NOT: br
; CHECK: call void @a()
define void @ownTest(i32 %x) {
entry:
  br i1 true, label %out, label %loop
loop:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %end, label %loop
out:
  call void @a()
  br label %end
end:
  ret void
}

; --- Ranges of cases

; CHECK-LABEL: define {{.*}}@oneRange(
; CHECK: add i32 %x, -3
; CHECK-NEXT: icmp ult i32 {{.*}}, 3
define void @oneRange(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 4, label %in  i32 3, label %in  i32 9, label %out  i32 5, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}

; 4 goes elsewhere.
; CHECK-LABEL: define {{.*}}@gap(
; CHECK: switch i32 %x
define void @gap(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 3, label %in  i32 5, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}

; 4 goes elsewhere.
; CHECK-LABEL: define {{.*}}@twoTargets(
; CHECK: switch i32 %x
define void @twoTargets(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 3, label %in  i32 4, label %other ]
in:
  call void @a()
  ret void
other:
  call void @b()
  ret void
out:
  ret void
}

; The number of cases does not fit the type.
; CHECK-LABEL: define {{.*}}@everyValue(
; CHECK: switch i1 %x
define void @everyValue(i1 %x) {
entry:
  switch i1 %x, label %out [ i1 false, label %in  i1 true, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}

; Integers beyond 128 bits are not computed with.
; CHECK-LABEL: define {{.*}}@wideCases(
; CHECK: switch i256 %x
define void @wideCases(i256 %x) {
entry:
  switch i256 %x, label %out [ i256 3, label %in  i256 4, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}

; --- Tables

; CHECK-LABEL: define {{.*}}@addresses(
; CHECK-NOT: switch i
; CHECK: load
define ptr @addresses(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi ptr [ @first, %case0 ], [ null, %case1 ], [ @second, %case2 ], [ null, %other ]
  ret ptr %v
}

; CHECK-LABEL: define {{.*}}@floats(
; CHECK-NOT: switch i
; CHECK: load
define float @floats(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi float [ 1.0, %case0 ], [ 2.0, %case1 ], [ 3.0, %case2 ], [ 0.0, %other ]
  ret float %v
}

; CHECK-LABEL: define {{.*}}@onLine(
; CHECK: mul i32 %x, 3
; CHECK-NEXT: add i32 {{.*}}, 10
define i32 @onLine(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 10, %case0 ], [ 13, %case1 ], [ 16, %case2 ], [ 42, %other ]
  ret i32 %v
}

; A hole holds what the default gives.
; CHECK-LABEL: define {{.*}}@holes(
; CHECK-NOT: switch i
; CHECK: load
define i32 @holes(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 3, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; CHECK-LABEL: define {{.*}}@impossibleHoles(
; CHECK-NOT: switch i
; CHECK: load
define i32 @impossibleHoles(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 3, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  unreachable
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ]
  ret i32 %v
}

; The default may be anything.
; CHECK-LABEL: define {{.*}}@noHoles(
; CHECK-NOT: switch i
; CHECK: load
define i32 @noHoles(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  ret i32 5
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ]
  ret i32 %v
}

; 2 must reach the call.
; CHECK-LABEL: define {{.*}}@holeWithEffect(
; CHECK: switch i32 %x
define i32 @holeWithEffect(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 3, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  call void @a()
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; 2 must reach the call.
; CHECK-LABEL: define {{.*}}@caseWithEffect(
; CHECK: switch i32 %x
define i32 @caseWithEffect(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  call void @a()
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; Two selects are as quick.
; CHECK-LABEL: define {{.*}}@twoCases(
; CHECK-COUNT-2: select
; CHECK-NEXT: ret
define i32 @twoCases(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1 ]
case0:
  br label %end
case1:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 42, %other ]
  ret i32 %v
}

; Most of the table would be holes.
; CHECK-LABEL: define {{.*}}@sparse(
; CHECK: switch i32 %x
define i32 @sparse(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 20, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; The last case has the low bits of 2.
; CHECK-LABEL: define {{.*}}@wideKey(
; CHECK: switch i100 %x
define i32 @wideKey(i100 %x) {
entry:
  switch i100 %x, label %other [ i100 0, label %case0  i100 1, label %case1  i100 18446744073709551618, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; The size of the table does not fit the type.
; CHECK-LABEL: define {{.*}}@wholeType(
; CHECK: switch i2 %x
define i32 @wholeType(i2 %x) {
entry:
  switch i2 %x, label %other [ i2 0, label %case0  i2 1, label %case1  i2 -2, label %case2  i2 -1, label %case3 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
case3:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 4, %case3 ], [ 42, %other ]
  ret i32 %v
}

; The function asks for none.
; CHECK-LABEL: define {{.*}}@tablesForbidden(
; CHECK: switch i32 %x
define i32 @tablesForbidden(i32 %x) "no-jump-tables"="true" {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; A table holds constants.
; CHECK-LABEL: define {{.*}}@variableEntry(
; CHECK: switch i32 %x
define i32 @variableEntry(i32 %x, i32 %y) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ %y, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; A table holds numbers and addresses.
; CHECK-LABEL: define {{.*}}@vectorEntries(
; CHECK: switch i32 %x
define <2 x i32> @vectorEntries(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 3, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  unreachable
end:
  %v = phi <2 x i32> [ zeroinitializer, %case0 ], [ <i32 1, i32 2>, %case1 ], [ <i32 3, i32 4>, %case2 ]
  ret <2 x i32> %v
}

; Each thread has its own.
; CHECK-LABEL: define {{.*}}@addressPerThread(
; CHECK: switch i32 %x
define ptr @addressPerThread(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi ptr [ @first, %case0 ], [ @perThread, %case1 ], [ @second, %case2 ], [ null, %other ]
  ret ptr %v
}

; It is known only once the library is loaded.
; CHECK-LABEL: define {{.*}}@importedAddress(
; CHECK: switch i32 %x
define ptr @importedAddress(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi ptr [ @first, %case0 ], [ @imported, %case1 ], [ @second, %case2 ], [ null, %other ]
  ret ptr %v
}

; There is no value to look up.
; CHECK-LABEL: define {{.*}}@nothingChosen(
; CHECK: switch i32 %x, label %out
define void @nothingChosen(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 0, label %in  i32 2, label %in  i32 3, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}

; --- Small switches

; Too many selects, and too few cases for a table.
; CHECK-LABEL: define {{.*}}@twoCasesTwoPhis(
; CHECK: switch i32 %x
define i32 @twoCasesTwoPhis(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 0, label %zero  i32 1, label %one ]
zero:
  br label %end
one:
  br label %end
end:
  %r = phi i32 [ 7, %entry ], [ 1, %zero ], [ 9, %one ]
  %s = phi i32 [ 2, %entry ], [ 8, %zero ], [ 3, %one ]
  call void @use(i32 %s)
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@onlyThirdCaseDiffers(
; CHECK: call void @a()
define void @onlyThirdCaseDiffers(i32 %x) {
  switch i32 %x, label %other [ i32 0, label %end  i32 2, label %two  i32 4, label %four ]
other:
  br label %end
two:
  br label %end
four:
  call void @a()
  ret void
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@armsWithPragmas(
; CHECK: br label %header, !llvm.loop
define void @armsWithPragmas() {
entry:
  br label %header
header:
  %state = phi i32 [ 0, %entry ], [ 5, %zero ], [ 9, %two ], [ 3, %other ]
  call void @use(i32 %state)
  %x = call i32 @get()
  switch i32 %x, label %other [ i32 0, label %zero  i32 2, label %two ]
zero:
  br label %header, !llvm.loop !4
two:
  br label %header, !llvm.loop !4
other:
  br label %header, !llvm.loop !4
}

; CHECK-LABEL: define {{.*}}@choiceWithPragmas(
; CHECK: !llvm.loop
define void @choiceWithPragmas() {
entry:
  br label %header
header:
  %c = call i1 @test()
  %x = select i1 %c, i32 0, i32 2
  switch i32 %x, label %other [ i32 0, label %header  i32 2, label %end ], !llvm.loop !5
other:
  call void @a()
  ret void
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@choiceOfVariable(
; CHECK: switch i32 %x
define void @choiceOfVariable(i1 %c, i32 %y) {
  %x = select i1 %c, i32 %y, i32 2
  switch i32 %x, label %end [ i32 0, label %zero  i32 2, label %two ]
zero:
  call void @a()
  ret void
two:
  call void @b()
  ret void
end:
  ret void
}

; --- Arms that only look equal

; CHECK-LABEL: define {{.*}}@armsWithWork(
; CHECK: i32 0, label %zero
; CHECK-NEXT: i32 2, label %end
; CHECK-NEXT: i32 4, label %four
define void @armsWithWork(i32 %x) {
  switch i32 %x, label %other [ i32 0, label %zero  i32 2, label %two  i32 4, label %four ]
zero:
  call void @a()
  br label %end
two:
  br label %end
four:
  call void @b()
  br label %end
other:
  ret void
end:
  call void @c()
  ret void
}

; CHECK-LABEL: define {{.*}}@armsToOtherBlocks(
; CHECK: i32 0, label %left
; CHECK-NEXT: i32 2, label %right
define void @armsToOtherBlocks(i32 %x) {
  switch i32 %x, label %other [ i32 0, label %zero  i32 2, label %two ]
zero:
  br label %left
two:
  br label %right
other:
  %c = call i1 @test()
  br i1 %c, label %left, label %right
left:
  call void @a()
  ret void
right:
  ret void
}

; CHECK-LABEL: define {{.*}}@equalArmsWithPragmas(
; CHECK: i32 2, label %two
define void @equalArmsWithPragmas() {
entry:
  br label %header
header:
  %x = call i32 @get()
  switch i32 %x, label %end [ i32 0, label %zero  i32 2, label %two ]
zero:
  br label %header
two:
  br label %header, !llvm.loop !6
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@tooManyToCompare(
; CHECK: i32 20, label %second
; CHECK-NEXT: i32 30, label %third
define i32 @tooManyToCompare(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 10, label %first  i32 20, label %second  i32 30, label %third
                              i32 40, label %first  i32 50, label %first ]
first:
  br label %end
second:
  br label %end
third:
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ 1, %first ], [ 2, %second ], [ 2, %third ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@nothingToLookUp(
; CHECK: add i32 %x, -1
define void @nothingToLookUp(i32 %x) {
  switch i32 %x, label %other [ i32 1, label %odd  i32 2, label %even  i32 3, label %odd  i32 4, label %even  i32 5, label %odd ]
odd:
  br label %end
even:
  br label %end
other:
  ret void
end:
  call void @a()
  ret void
}

; CHECK-LABEL: define {{.*}}@vectorsInNoTable(
; CHECK: switch i32 %x
define <2 x i32> @vectorsInNoTable(i32 %x, <2 x i32> %v) {
entry:
  switch i32 %x, label %end [ i32 0, label %zero  i32 1, label %one  i32 2, label %two ]
zero:
  br label %end
one:
  br label %end
two:
  br label %end
end:
  %number = phi i32 [ 0, %entry ], [ 7, %zero ], [ 1, %one ], [ 9, %two ]
  %r = phi <2 x i32> [ %v, %entry ], [ zeroinitializer, %zero ], [ zeroinitializer, %one ], [ zeroinitializer, %two ]
  call void @use(i32 %number)
  ret <2 x i32> %r
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
!3 = !{!"branch_weights", i32 3, i32 2}
!4 = distinct !{!4}
!5 = distinct !{!5}
!6 = distinct !{!6}
