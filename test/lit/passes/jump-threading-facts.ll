; What an edge knows besides the constants of phis.
; RUN: miniopt -jump-threading %s | %valid | FileCheck %s
declare void @a()
declare void @b()

; CHECK-LABEL: @tagOfPair(
; CHECK: call void @a()
; CHECK-NOT: br i1
; CHECK: {{label %yes|ret i32 1}}
; CHECK: call void @b()
define i32 @tagOfPair(i1 %c, i1 %c2, { i1, i1 } %other) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %tag = insertvalue { i1, i1 } %other, i1 true, 0
  %some = insertvalue { i1, i1 } %tag, i1 %c2, 1
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi { i1, i1 } [ %some, %left ], [ %other, %right ]
  %t = extractvalue { i1, i1 } %p, 0
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The other member is not known.
; CHECK-LABEL: @payloadOfPair(
; CHECK: call void @a()
; CHECK-NOT: {{label %yes|ret i32}}
; CHECK: br label %test
define i32 @payloadOfPair(i1 %c, i1 %c2, { i1, i1 } %other) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  %tag = insertvalue { i1, i1 } %other, i1 true, 0
  %some = insertvalue { i1, i1 } %tag, i1 %c2, 1
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi { i1, i1 } [ %some, %left ], [ %other, %right ]
  %t = extractvalue { i1, i1 } %p, 1
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @returnsEnd(
; CHECK: call void @a()
; CHECK-NOT: br i1
; CHECK: {{label %yes|ret i32 1}}
; CHECK: call void @b()
define i32 @returnsEnd(i1 %c, ptr %end, ptr %found) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %p = phi ptr [ %end, %left ], [ %found, %right ]
  %t = icmp eq ptr %p, %end
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @caseOfSwitch(
; CHECK: call void @a()
; CHECK-NOT: br i1
; CHECK: {{label %yes|ret i32 1}}
; CHECK: call void @b()
define i32 @caseOfSwitch(i8 %x) {
entry:
  switch i8 %x, label %right [ i8 4, label %left ]
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp ult i8 %x, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; %x may be either.
; CHECK-LABEL: @twoCasesOfSwitch(
; CHECK: call void @a()
; CHECK-NOT: {{label %yes|ret i32}}
; CHECK: br label %test
define i32 @twoCasesOfSwitch(i8 %x) {
entry:
  switch i8 %x, label %right [ i8 4, label %left  i8 6, label %left ]
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp ult i8 %x, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @earlierBranch(
; CHECK: call void @a()
; CHECK-NOT: br i1
; CHECK: {{label %yes|ret i32 1}}
; CHECK: call void @b()
define i32 @earlierBranch(i1 %c, i8 %x) {
entry:
  %small = icmp ult i8 %x, 3
  br i1 %small, label %between, label %right
between:
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %test
right:
  call void @b()
  br label %test
test:
  %t = icmp ult i8 %x, 5
  br i1 %t, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @bringsCompare(
; CHECK: br i1 %less, label %yes, label %no
; CHECK: br i1 %more, label %yes, label %no
define void @bringsCompare(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  %less = icmp ult i8 %x, 5
  br label %test
right:
  %more = icmp ugt i8 %y, 9
  br label %test
test:
  %t = phi i1 [ %less, %left ], [ %more, %right ]
  br i1 %t, label %yes, label %no
yes:
  call void @a()
  ret void
no:
  ret void
}

; The branch may yet become a select.
; CHECK-LABEL: @armsMeet(
; CHECK: br i1 %t,
define void @armsMeet(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  %less = icmp ult i8 %x, 5
  br label %test
right:
  %more = icmp ugt i8 %y, 9
  br label %test
test:
  %t = phi i1 [ %less, %left ], [ %more, %right ]
  br i1 %t, label %yes, label %no
yes:
  call void @a()
  br label %no
no:
  ret void
}

; The loop would get a second way in.
; CHECK-LABEL: @entersLoop(
; CHECK: br i1 %t,
define void @entersLoop(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %left, label %right
left:
  %less = icmp ult i8 %x, 5
  br label %test
right:
  %more = icmp ugt i8 %y, 9
  br label %test
test:
  %t = phi i1 [ %less, %left ], [ %more, %right ]
  br i1 %t, label %yes, label %no
yes:
  call void @a()
  br label %yes
no:
  ret void
}
