; Handlers, dead ends, small switches and choices of an address, each with the cases that must stay.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
declare void @mayThrow()
declare void @effect(i32) nounwind
declare void @panic(i32) noreturn
declare i32 @personality(...)
declare void @llvm.assume(i1)

; CHECK-LABEL: @rebuiltException(
; CHECK-NEXT: call void @mayThrow()
define void @rebuiltException() personality ptr @personality {
  invoke void @mayThrow() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { i32, i32 } cleanup
  %first = extractvalue { i32, i32 } %e, 0
  %second = extractvalue { i32, i32 } %e, 1
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %whole = insertvalue { i32, i32 } %half, i32 %second, 1
  resume { i32, i32 } %whole
}

; CHECK-LABEL: @handlerNeverRuns(
; CHECK-NEXT: call void @mayThrow()
define void @handlerNeverRuns() personality ptr @personality {
  invoke void @mayThrow() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  unreachable
}

; What is resumed is not what was thrown.
; CHECK-LABEL: @otherException(
; CHECK-NEXT: invoke void @mayThrow()
define void @otherException() personality ptr @personality {
  invoke void @mayThrow() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { i32, i32 } cleanup
  %first = extractvalue { i32, i32 } %e, 1
  %second = extractvalue { i32, i32 } %e, 1
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %whole = insertvalue { i32, i32 } %half, i32 %second, 1
  resume { i32, i32 } %whole
}

; The clause ends the search for a handler.
; CHECK-LABEL: @catches(
; CHECK-NEXT: invoke void @mayThrow()
define void @catches() personality ptr @personality {
  invoke void @mayThrow() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { i32, i32 } catch ptr null
  %first = extractvalue { i32, i32 } %e, 0
  %second = extractvalue { i32, i32 } %e, 1
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %whole = insertvalue { i32, i32 } %half, i32 %second, 1
  resume { i32, i32 } %whole
}

; The cleanup must run.
; CHECK-LABEL: @cleansUp(
; CHECK-NEXT: invoke void @mayThrow()
define void @cleansUp() personality ptr @personality {
  invoke void @mayThrow() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { i32, i32 } cleanup
  %first = extractvalue { i32, i32 } %e, 0
  %second = extractvalue { i32, i32 } %e, 1
  call void @effect(i32 0)
  %half = insertvalue { i32, i32 } poison, i32 %first, 0
  %whole = insertvalue { i32, i32 } %half, i32 %second, 1
  resume { i32, i32 } %whole
}

; CHECK-LABEL: @equalPads(
; CHECK-COUNT-1: landingpad
; CHECK-NOT: landingpad
define void @equalPads() personality ptr @personality {
  invoke void @mayThrow() to label %second unwind label %padA
second:
  invoke void @mayThrow() to label %next unwind label %padB
next:
  ret void
padA:
  %a = landingpad { ptr, i32 } cleanup
  br label %end
padB:
  %b = landingpad { ptr, i32 } cleanup
  br label %end
end:
  %e = phi { ptr, i32 } [ %a, %padA ], [ %b, %padB ]
  call void @effect(i32 0)
  resume { ptr, i32 } %e
}

; One of the pads catches.
; CHECK-LABEL: @otherClauses(
; CHECK-COUNT-2: landingpad
; CHECK-NOT: landingpad
define void @otherClauses() personality ptr @personality {
  invoke void @mayThrow() to label %second unwind label %padA
second:
  invoke void @mayThrow() to label %next unwind label %padB
next:
  ret void
padA:
  %a = landingpad { ptr, i32 } cleanup
  br label %end
padB:
  %b = landingpad { ptr, i32 } catch ptr null
  br label %end
end:
  %e = phi { ptr, i32 } [ %a, %padA ], [ %b, %padB ]
  call void @effect(i32 0)
  resume { ptr, i32 } %e
}

; A phi tells the pads apart.
; CHECK-LABEL: @toldApart(
; CHECK-COUNT-2: landingpad
; CHECK-NOT: landingpad
define void @toldApart() personality ptr @personality {
  invoke void @mayThrow() to label %second unwind label %padA
second:
  invoke void @mayThrow() to label %next unwind label %padB
next:
  ret void
padA:
  %a = landingpad { ptr, i32 } cleanup
  br label %end
padB:
  %b = landingpad { ptr, i32 } cleanup
  br label %end
end:
  %e = phi { ptr, i32 } [ %a, %padA ], [ %b, %padB ]
  %which = phi i32 [ 1, %padA ], [ 2, %padB ]
  call void @effect(i32 %which)
  resume { ptr, i32 } %e
}

; Only the pad without a cleanup goes.
; CHECK-LABEL: @sharedResume(
; CHECK-NEXT: call void @mayThrow()
; CHECK-NEXT: invoke void @mayThrow()
define void @sharedResume() personality ptr @personality {
  invoke void @mayThrow() to label %second unwind label %padA
second:
  invoke void @mayThrow() to label %next unwind label %padB
next:
  ret void
padA:
  %a = landingpad { ptr, i32 } cleanup
  br label %end
padB:
  %b = landingpad { ptr, i32 } cleanup
  call void @effect(i32 0)
  br label %end
end:
  %e = phi { ptr, i32 } [ %a, %padA ], [ %b, %padB ]
  resume { ptr, i32 } %e
}

; CHECK-LABEL: @equalPanics(
; CHECK: add i32 %x, 1
; CHECK-COUNT-1: unreachable
; CHECK-NOT: unreachable
define void @equalPanics(i1 %c, i1 %d, i32 %x) {
  br i1 %c, label %first, label %second
second:
  call void @effect(i32 0)
  br i1 %d, label %other, label %next
next:
  ret void
first:
  %y = add nsw i32 %x, 1
  call void @panic(i32 %y)
  unreachable
other:
  %z = add i32 %x, 1
  call void @panic(i32 %z)
  unreachable
}

; The calls take different results.
; CHECK-LABEL: @otherArgument(
; CHECK-COUNT-2: unreachable
; CHECK-NOT: unreachable
define void @otherArgument(i1 %c, i1 %d, i32 %x) {
  br i1 %c, label %first, label %second
second:
  call void @effect(i32 0)
  br i1 %d, label %other, label %next
next:
  ret void
first:
  %y = add i32 %x, 1
  %y2 = mul i32 %y, 3
  call void @effect(i32 %y2)
  call void @panic(i32 %y)
  unreachable
other:
  %z = add i32 %x, 1
  %z2 = mul i32 %z, 3
  call void @effect(i32 %z2)
  call void @panic(i32 %z2)
  unreachable
}

; The calls ask for it.
; CHECK-LABEL: @keptApart(
; CHECK-COUNT-2: unreachable
; CHECK-NOT: unreachable
define void @keptApart(i1 %c, i1 %d, i32 %x) {
  br i1 %c, label %first, label %second
second:
  call void @effect(i32 0)
  br i1 %d, label %other, label %next
next:
  ret void
first:
  call void @panic(i32 1) nomerge
  unreachable
other:
  call void @panic(i32 1) nomerge
  unreachable
}

; CHECK-LABEL: @leftOrRight(
; CHECK: [[ADDRESS:%.*]] = select i1 %c, ptr %left, ptr %q
; CHECK-NEXT: load i32, ptr [[ADDRESS]]
; CHECK-NEXT: ret
define i32 @leftOrRight(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %then, label %else
then:
  %left = getelementptr i32, ptr %p, i64 1
  %a = load i32, ptr %left
  br label %end
else:
  %b = load i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; The branch would stay.
; CHECK-LABEL: @busyArm(
; CHECK-COUNT-2: load
define i32 @busyArm(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %then, label %else
then:
  call void @effect(i32 0)
  %a = load i32, ptr %p
  br label %end
else:
  %b = load i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; The branch would stay.
; CHECK-LABEL: @weighted(
; CHECK-COUNT-2: load
define i32 @weighted(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %then, label %else, !prof !{!"branch_weights", i32 2000, i32 1}
then:
  %a = load i32, ptr %p
  br label %end
else:
  %b = load i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; Only plain accesses are joined.
; CHECK-LABEL: @volatileLoads(
; CHECK-COUNT-2: load
define i32 @volatileLoads(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %then, label %else
then:
  %a = load volatile i32, ptr %p
  br label %end
else:
  %b = load volatile i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; A slot behind a select cannot be promoted.
; CHECK-LABEL: @slot(
; CHECK-COUNT-2: load
define i32 @slot(i1 %c, ptr %q) {
  %p = alloca i32
  br i1 %c, label %then, label %else
then:
  %a = load i32, ptr %p
  br label %end
else:
  %b = load i32, ptr %q
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; The assumption held on one path only.
; CHECK-LABEL: @assumptionInArm(
; CHECK-NOT: assume
; CHECK: select
define i32 @assumptionInArm(i1 %c, i1 %d, i32 %x) {
  br i1 %c, label %then, label %else
then:
  call void @llvm.assume(i1 %d)
  %a = add i32 %x, 1
  br label %end
else:
  %b = mul i32 %x, 2
  br label %end
end:
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  ret i32 %v
}

; CHECK-LABEL: @twoTags(
; CHECK: [[C:%.*]] = icmp eq i8 %x, 0
; CHECK-NEXT: br i1 [[C]], label %one, label %two
define i32 @twoTags(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %one  i8 1, label %two ]
one:
  call void @effect(i32 1)
  ret i32 1
two:
  %v = phi i32 [ 7, %entry ]
  ret i32 %v
other:
  unreachable
}

; The default can be taken.
; CHECK-LABEL: @liveDefault(
; CHECK: switch
define i32 @liveDefault(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %one  i8 1, label %two ]
one:
  call void @effect(i32 1)
  ret i32 1
two:
  %v = phi i32 [ 7, %entry ]
  ret i32 %v
other:
  ret i32 3
}

; CHECK-LABEL: @choiceOfTags(
; CHECK-NEXT: entry:
; CHECK-NEXT: br i1 %c, label %two, label %other
define i32 @choiceOfTags(i1 %c) {
entry:
  %x = select i1 %c, i8 1, i8 9
  switch i8 %x, label %other [ i8 0, label %one  i8 1, label %two ]
one:
  call void @effect(i32 1)
  ret i32 1
two:
  %v = phi i32 [ 7, %entry ]
  ret i32 %v
other:
  call void @effect(i32 3)
  ret i32 3
}

; %y may go anywhere.
; CHECK-LABEL: @choiceOfVariable(
; CHECK: switch
define i32 @choiceOfVariable(i1 %c, i8 %y) {
entry:
  %x = select i1 %c, i8 1, i8 %y
  switch i8 %x, label %other [ i8 0, label %one  i8 1, label %two ]
one:
  call void @effect(i32 1)
  ret i32 1
two:
  %v = phi i32 [ 7, %entry ]
  ret i32 %v
other:
  ret i32 3
}

; CHECK-LABEL: @twoCases(
; CHECK: [[THREE:%.*]] = icmp eq i8 %x, 3
; CHECK-NEXT: [[V:%.*]] = select i1 [[THREE]], i32 %y, i32 0
; CHECK-NEXT: [[EIGHT:%.*]] = icmp eq i8 %x, 8
; CHECK-NEXT: select i1 [[EIGHT]], i32 5, i32 [[V]]
define i32 @twoCases(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %end [ i8 3, label %three  i8 8, label %eight ]
three:
  br label %end
eight:
  br label %end
end:
  %v = phi i32 [ 0, %entry ], [ %y, %three ], [ 5, %eight ]
  ret i32 %v
}

; The call runs in one case only.
; CHECK-LABEL: @caseWithEffect(
; CHECK: switch
define i32 @caseWithEffect(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %end [ i8 3, label %three  i8 8, label %eight ]
three:
  call void @effect(i32 0)
  br label %end
eight:
  br label %end
end:
  %v = phi i32 [ 0, %entry ], [ %y, %three ], [ 5, %eight ]
  ret i32 %v
}

; The weights would be lost.
; CHECK-LABEL: @weightedCases(
; CHECK: switch
define i32 @weightedCases(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %end [ i8 3, label %three  i8 8, label %eight ], !prof !{!"branch_weights", i32 9, i32 1, i32 1}
three:
  br label %end
eight:
  br label %end
end:
  %v = phi i32 [ 0, %entry ], [ %y, %three ], [ 5, %eight ]
  ret i32 %v
}

; The product moves past the store. The loads after it, and the divisions after a call, may not.
; CHECK-LABEL: @hoistPast(
; CHECK-NEXT: mul i32 %x, 3
; CHECK-NEXT: br i1 %c
define i32 @hoistPast(i1 %c, ptr %p, ptr %q, i32 %x) {
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %q
  %a = mul i32 %x, 3
  %a2 = load i32, ptr %p
  call void @effect(i32 %a2)
  %a3 = udiv i32 9, %x
  ret i32 %a
else:
  %b2 = load i32, ptr %p
  %b3 = udiv i32 9, %x
  %b = mul i32 %x, 3
  ret i32 %b
}

; CHECK-LABEL: @stepOfMerge(
; CHECK-COUNT-3: select
define i32 @stepOfMerge(i1 %c, i32 %i, i32 %j, i32 %x, i32 %y) {
  br i1 %c, label %then, label %else
then:
  %nextI = add i32 %i, 1
  %a = xor i32 %x, 5
  br label %end
else:
  %nextJ = add i32 %j, 1
  %b = sub i32 7, %y
  br label %end
end:
  %newI = phi i32 [ %nextI, %then ], [ %i, %else ]
  %newJ = phi i32 [ %j, %then ], [ %nextJ, %else ]
  %v = phi i32 [ %a, %then ], [ %b, %else ]
  call void @effect(i32 %newI)
  call void @effect(i32 %newJ)
  ret i32 %v
}

; Each round reports the first exception, so the pad that catches the later ones is not the same.
; CHECK-LABEL: @keepsFirstException(
; CHECK: %first = landingpad
; CHECK: extractvalue { i32, i32 } %first, 0
; CHECK: %later = landingpad
define void @keepsFirstException() personality ptr @personality {
  invoke void @mayThrow() to label %done unwind label %firstPad
firstPad:
  %first = landingpad { i32, i32 } catch ptr null
  br label %retry
retry:
  %code = extractvalue { i32, i32 } %first, 0
  call void @effect(i32 %code)
  invoke void @mayThrow() to label %done unwind label %laterPad
laterPad:
  %later = landingpad { i32, i32 } catch ptr null
  br label %retry
done:
  ret void
}

; The calls may end the program before it divides by zero.
; CHECK-LABEL: @divisionAfterCall(
; CHECK-NEXT: br i1 %c
define i32 @divisionAfterCall(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %then, label %else
then:
  call void @mayThrow()
  %a = udiv i32 %x, %y
  ret i32 %a
else:
  call void @effect(i32 1)
  %b = udiv i32 %x, %y
  ret i32 %b
}
