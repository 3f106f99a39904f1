; RUN: miniopt -passes='newgvn<only-numbering>' %s -o %t && %valid < %t | %keeps %s
; RUN: FileCheck %s < %t
; RUN: miniopt -newgvn %s | %valid | FileCheck %s --check-prefix=LOADS
; RUN: miniopt -passes='print<value-numbers;steps>' -filter-print-funcs=twins -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STEPS --match-full-lines

declare i32 @effect()
declare void @use(i32)

; CHECK-LABEL: @phiOfExpressions(
; CHECK: ret i32 0
define i32 @phiOfExpressions(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %right
left:
  %a1 = add i32 %a, 1
  %a2 = mul i32 %a1, 3
  br label %join
right:
  %b1 = add i32 1, %b
  %b2 = mul i32 %b1, 3
  br label %join
join:
  %x = phi i32 [ %a, %left ], [ %b, %right ]
  %y = phi i32 [ %b2, %right ], [ %a2, %left ]
  %kept = add i32 %x, 1
  %gone = mul i32 %kept, 3
  %gone2 = sub i32 %gone, %y
  ret i32 %gone2
}

; STEPS: round 1
; STEPS-NEXT: 1 = %kept = %gone
; STEPS: result
; STEPS-NEXT: %kept = %gone
; STEPS-NEXT: %kept1 = %gone1
; STEPS-NEXT: 0 = %gone2
; CHECK-LABEL: @twins(
; CHECK: ret i32 0
define i32 @twins(i32 %n) {
entry:
  br label %loop
loop:
  %kept = phi i32 [ 1, %entry ], [ %kept1, %loop ]
  %gone = phi i32 [ 1, %entry ], [ %gone1, %loop ]
  %kept1 = mul i32 %kept, 3
  %gone1 = mul i32 %gone, 3
  %c = icmp slt i32 %kept1, %n
  br i1 %c, label %loop, label %done
done:
  %gone2 = sub i32 %kept1, %gone1
  ret i32 %gone2
}

; CHECK-LABEL: @oneAhead(
; CHECK: %kept = phi i32 [ 0, %entry ], [ %keptAhead, %loop ]
; CHECK: ret i32 %n
define i32 @oneAhead(i32 %n) {
entry:
  br label %loop
loop:
  %kept = phi i32 [ 0, %entry ], [ %gone, %loop ]
  %keptAhead = phi i32 [ 1, %entry ], [ %keptNext, %loop ]
  %goneFixed = phi i32 [ %n, %entry ], [ %goneSame, %loop ]
  %gone = add i32 %kept, 1
  %keptNext = add i32 %keptAhead, 1
  %goneSame = add i32 0, %goneFixed
  %c = icmp slt i32 %kept, %n
  br i1 %c, label %loop, label %done
done:
  ret i32 %goneSame
}

; Counters that start or step differently, or of which one may be poison.
define void @unlike(i1 %c) {
entry:
  br label %loop
loop:
  %kept1 = phi i32 [ 0, %entry ], [ %keptNext1, %loop ]
  %kept2 = phi i32 [ 0, %entry ], [ %keptNext2, %loop ]
  %kept3 = phi i32 [ 0, %entry ], [ %keptNext3, %loop ]
  %kept4 = phi i32 [ 5, %entry ], [ %keptNext4, %loop ]
  %keptNext1 = add nsw i32 %kept1, 1
  %keptNext2 = add i32 %kept2, 1
  %keptNext3 = add i32 %kept3, 2
  %keptNext4 = add i32 %kept4, 1
  br i1 %c, label %loop, label %done
done:
  ret void
}

; Equal values of which neither dominates; phis of different blocks; entries the other way round.
define void @apart(i1 %c, i1 %d, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %join
left:
  %kept1 = mul i32 %a, %b
  br label %join
join:
  %kept2 = phi i32 [ %a, %entry ], [ %b, %left ]
  %kept3 = phi i32 [ %a, %left ], [ %b, %entry ]
  %kept4 = mul i32 %a, %b
  br i1 %d, label %again, label %done
again:
  br label %done
done:
  %kept5 = phi i32 [ %a, %join ], [ %b, %again ]
  ret void
}

; %step changes from round to round, so %keptSum is not the sum that came along the back edge.
define void @operandOfThisRound(i1 %c, i32 %a) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %a, %loop ]
  %old = phi i32 [ 0, %entry ], [ %product, %loop ]
  %step = call i32 @effect()
  %product = mul i32 %a, %step
  %keptSum = mul i32 %x, %step
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @ownClasses(i1 %c, i32 %a, float %f, float %g) {
entry:
  %kept1 = call i32 @effect()
  %kept2 = call i32 @effect()
  %kept3 = freeze i32 %a
  %kept4 = freeze i32 %a
  %kept5 = fdiv float %f, %g, !fpmath !{float 2.5}
  %kept6 = fdiv float %f, %g
  %kept7 = fsub float %f, %f
  %kept8 = sub i32 0, %a
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %kept9 = phi nnan float [ %f, %entry ], [ %g, %left ]
  %kept10 = phi float [ %f, %entry ], [ %g, %left ]
  ret void
}

; LOADS-LABEL: @loads(
; LOADS: ret i32 %a
define i32 @loads(ptr %p, i32 %a) {
  store i32 %a, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

; CHECK-LABEL: @deadEdge(
; CHECK: ret i32 %a
define i32 @deadEdge(i32 %a) {
entry:
  br label %done
dead:
  %kept = add i32 %kept, 1
  br label %done
done:
  %gone = phi i32 [ %a, %entry ], [ %kept, %dead ]
  ret i32 %gone
}
