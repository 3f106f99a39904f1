; The value of a counter after its loop needs a select unless the branches before the loop show that it is entered
; below its bound. A distance is divided by the stride ahead of time only if that comes out even.
; RUN: miniopt -indvars %s | %valid | FileCheck %s
target datalayout = "e-i64:64"

; CHECK-LABEL: @guardedByFalseDisjunction(
; CHECK-NOT: {{select i1 .*, i64|max}}
; CHECK: ret i64
define i64 @guardedByFalseDisjunction(i64 %n, i1 %c) {
entry:
  %empty = icmp slt i64 %n, 0
  %skips = select i1 %c, i1 true, i1 %empty
  br i1 %skips, label %skip, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @negationIsNoDisjunction(
; CHECK: {{select i1 .*, i64|max}}
define i64 @negationIsNoDisjunction(i64 %n) {
entry:
  %empty = icmp slt i64 %n, 0
  %skips = xor i1 %empty, true
  br i1 %skips, label %skip, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @otherSelectIsNoDisjunction(
; CHECK: {{select i1 .*, i64|max}}
define i64 @otherSelectIsNoDisjunction(i64 %n, i1 %c, i1 %d) {
entry:
  %empty = icmp slt i64 %n, 0
  %skips = select i1 %c, i1 %d, i1 %empty
  br i1 %skips, label %skip, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @trueDisjunctionSaysNothing(
; CHECK: {{select i1 .*, i64|max}}
define i64 @trueDisjunctionSaysNothing(i64 %n, i1 %c) {
entry:
  %empty = icmp slt i64 %n, 0
  %guard = or i1 %c, %empty
  br i1 %guard, label %loop, label %skip
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @negativeStartIsLargeWhenWidened(
; CHECK: {{select i1 .*, i64|max}}
define i64 @negativeStartIsLargeWhenWidened(i32 %from) {
entry:
  %first = zext i32 %from to i64
  %guard = icmp slt i32 %from, 100
  br i1 %guard, label %loop, label %skip
loop:
  %i = phi i64 [ %first, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, 100
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @productIsAddedToGuardedBound(
; CHECK-NOT: {{select i1 .*, i64|max}}
; CHECK: ret i64
define i64 @productIsAddedToGuardedBound(i32 %k, i16 %a, i16 %b) {
entry:
  %wide.k = zext i32 %k to i64
  %wide.a = zext i16 %a to i64
  %wide.b = zext i16 %b to i64
  %product = mul nsw i64 %wide.a, %wide.b
  %n = add nsw i64 %product, %wide.k
  %guard = icmp sgt i32 %k, 0
  br i1 %guard, label %loop, label %skip
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @boundMayBeOdd(
; CHECK: udiv
define i64 @boundMayBeOdd(i64 %n) {
entry:
  %guard = icmp sgt i64 %n, 0
  br i1 %guard, label %loop, label %skip
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 2
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}

; CHECK-LABEL: @boundLiesBetweenSteps(
; CHECK: udiv
define i64 @boundLiesBetweenSteps(i64 %k) {
entry:
  %whole = mul nsw i64 %k, 4
  %n = add nsw i64 %whole, 2
  %guard = icmp sgt i64 %k, 0
  br i1 %guard, label %loop, label %skip
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 4
  %more = icmp slt i64 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret i64 %next
skip:
  ret i64 0
}
