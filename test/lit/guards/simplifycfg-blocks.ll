; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare void @stop() noreturn
declare void @quiet() nounwind
declare i32 @personality(...)
declare void @llvm.experimental.deoptimize.isVoid(...)
declare void @llvm.lifetime.end.p0(ptr)

; --- Dead ends

; Only what has no effect goes.
; CHECK-LABEL: define {{.*}}@idleCodeGoes(
; CHECK: call void @a()
; CHECK-NEXT: unreachable
define void @idleCodeGoes(i32 %x) {
  call void @a()
  %y = add i32 %x, 1
  %z = add i32 %y, 1
  unreachable
}

; Until %late is erased, it uses %y.
; CHECK-LABEL: define {{.*}}@usedBeforeDeadEnd(
; CHECK-NOT: call
; CHECK: unreachable
define void @usedBeforeDeadEnd(i32 %x) {
entry:
  %y = add i32 %x, 1
  br i1 true, label %dead, label %late
dead:
  unreachable
late:
  call void @use(i32 %y)
  ret void
}

; CHECK-LABEL: define {{.*}}@avoidsDeadEnd(
; CHECK-NOT: br
; CHECK: call void @a()
define void @avoidsDeadEnd(i1 %c) {
entry:
  br i1 %c, label %live, label %dead
live:
  call void @a()
  ret void
dead:
  unreachable
}

; Only the case that leads nowhere goes.
; CHECK-LABEL: define {{.*}}@deadCase(
; CHECK: i32 1, label %one
; CHECK-NEXT: i32 3, label %three
; CHECK-NEXT: ]
define void @deadCase(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 1, label %one  i32 2, label %dead  i32 3, label %three ]
one:
  call void @a()
  ret void
three:
  call void @b()
  ret void
dead:
  unreachable
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@cutAfterNoReturn(
; CHECK: call void @stop()
; CHECK-NEXT: unreachable
define void @cutAfterNoReturn() {
  call void @stop()
  call void @a()
  ret void
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@farNoReturn(
; CHECK: call void @stop()
; CHECK: ret void
define void @farNoReturn(ptr %p) {
  call void @stop()
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  store volatile i32 0, ptr %p
  ret void
}

; The call needs its ret.
; CHECK-LABEL: define {{.*}}@noReturnMustTail(
; CHECK: musttail call void @stop()
; CHECK-NEXT: ret void
define void @noReturnMustTail() {
  musttail call void @stop()
  ret void
}

; The call needs its ret.
; CHECK-LABEL: define {{.*}}@noReturnDeoptimize(
; CHECK: ret void
define void @noReturnDeoptimize() {
  call void (...) @llvm.experimental.deoptimize.isVoid() noreturn [ "deopt"() ]
  ret void
}

; --- Invokes

; CHECK-LABEL: define {{.*}}@onlyResumes(
; CHECK: call void @a()
define void @onlyResumes({ ptr, i32 } %other) personality ptr @personality {
entry:
  %slot = alloca i32
  invoke void @a() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.lifetime.end.p0(ptr %slot)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define {{.*}}@cannotUnwind(
; CHECK: call void @quiet()
define void @cannotUnwind({ ptr, i32 } %other) personality ptr @personality {
entry:
  invoke void @quiet() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @b()
  resume { ptr, i32 } %e
}

; The handler has an effect.
; CHECK-LABEL: define {{.*}}@cleansUp(
; CHECK: invoke void @a()
define void @cleansUp({ ptr, i32 } %other) personality ptr @personality {
entry:
  invoke void @a() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @b()
  resume { ptr, i32 } %e
}

; A clause changes the search for a handler.
; CHECK-LABEL: define {{.*}}@catches(
; CHECK: invoke void @a()
define void @catches({ ptr, i32 } %other) personality ptr @personality {
entry:
  invoke void @a() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %e
}

; Another exception goes on.
; CHECK-LABEL: define {{.*}}@resumesAnother(
; CHECK: invoke void @a()
define void @resumesAnother({ ptr, i32 } %other) personality ptr @personality {
entry:
  invoke void @a() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %other
}

; The exception ends here.
; CHECK-LABEL: define {{.*}}@returnsException(
; CHECK: invoke void @a()
define { ptr, i32 } @returnsException() personality ptr @personality {
entry:
  invoke void @a() to label %out unwind label %pad
out:
  ret { ptr, i32 } zeroinitializer
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret { ptr, i32 } %e
}

; Control flow among funclets is left alone.
; CHECK-LABEL: define {{.*}}@funclets(
; CHECK: br i1 true, label %out, label %never
define void @funclets() personality ptr @personality {
entry:
  invoke void @a() to label %start unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
start:
  br i1 true, label %out, label %never
never:
  ret void
out:
  ret void
}

; --- Empty blocks

; The entries of %empty move into the phi of %end.
; CHECK-LABEL: define {{.*}}@bypassed(
; CHECK-NOT: empty
; CHECK: %w = phi i32
; CHECK-DAG: [ 1, %left ]
; CHECK-DAG: [ 2, %right ]
define i32 @bypassed(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %choose
choose:
  call void @c()
  br i1 %d, label %right, label %third
left:
  call void @a()
  br label %empty
right:
  call void @b()
  br label %empty
third:
  call void @use(i32 0)
  br label %end
empty:
  %v = phi i32 [ 1, %left ], [ 2, %right ]
  br label %end
end:
  %w = phi i32 [ %v, %empty ], [ 3, %third ]
  ret i32 %w
}

; %v does not depend on the way into %empty.
; CHECK-LABEL: define {{.*}}@phiOfAnotherBlock(
; CHECK: %w = phi i32 [ %v, %middle ]
define i32 @phiOfAnotherBlock(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %middle
left:
  call void @a()
  br label %middle
middle:
  %v = phi i32 [ 1, %left ], [ 2, %entry ]
  br i1 %d, label %empty, label %third
third:
  call void @b()
  br label %end
empty:
  br label %end
end:
  %w = phi i32 [ %v, %empty ], [ 3, %third ]
  ret i32 %w
}

; The phi tells the two edges apart.
; CHECK-LABEL: define {{.*}}@conflictingEntries(
; CHECK: empty:
define i32 @conflictingEntries(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %empty  i32 5, label %end ]
empty:
  br label %end
other:
  call void @a()
  br label %end
end:
  %v = phi i32 [ 1, %empty ], [ 2, %entry ], [ 3, %other ]
  ret i32 %v
}

; The source has more edges than %end, and none leads there.
; CHECK-LABEL: define {{.*}}@manyWaysOut(
; CHECK: i32 9, label %end
define i32 @manyWaysOut(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %out  i32 3, label %out  i32 7, label %out  i32 9, label %empty ]
empty:
  br label %end
other:
  call void @a()
  br label %end
out:
  ret i32 0
end:
  %v = phi i32 [ 1, %empty ], [ 3, %other ]
  ret i32 %v
}

; The call needs the phi.
; CHECK-LABEL: define {{.*}}@phiUsedByCall(
; CHECK: empty:
define void @phiUsedByCall(i1 %c, i1 %d, ptr %p) {
entry:
  store ptr blockaddress(@phiUsedByCall, %next), ptr %p
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %empty
right:
  call void @b()
  br label %empty
empty:
  %v = phi i32 [ 1, %left ], [ 2, %right ]
  br label %next
next:
  call void @use(i32 %v)
  ret void
}

; A phi of a later block needs the phi.
; CHECK-LABEL: define {{.*}}@phiUsedFurtherOn(
; CHECK: empty:
define void @phiUsedFurtherOn(i1 %c, i1 %d, ptr %p) {
entry:
  store ptr blockaddress(@phiUsedFurtherOn, %next), ptr %p
  br i1 %c, label %left, label %right
left:
  call void @a()
  br label %empty
right:
  call void @b()
  br label %empty
empty:
  %v = phi i32 [ 1, %left ], [ 2, %right ]
  br label %next
next:
  br i1 %d, label %more, label %end
more:
  call void @c()
  br label %end
end:
  %w = phi i32 [ %v, %next ], [ 0, %more ]
  call void @use(i32 %w)
  ret void
}

; A loop cannot start at the entry.
; CHECK-LABEL: define {{.*}}@emptyEntry(
; CHECK: br label %loop
define void @emptyEntry() {
entry:
  br label %loop
loop:
  call void @a()
  br label %loop
}

; Its address is taken.
; CHECK-LABEL: define {{.*}}@emptyWithAddress(
; CHECK: empty:
define void @emptyWithAddress(i1 %c, ptr %p) {
entry:
  store ptr blockaddress(@emptyWithAddress, %empty), ptr %p
  br i1 %c, label %empty, label %other
empty:
  br label %end
other:
  call void @a()
  br label %end
end:
  ret void
}

; It never ends.
; CHECK-LABEL: define {{.*}}@emptyLoop(
; CHECK: loop:
; CHECK: br label %loop
define void @emptyLoop() {
entry:
  br label %loop
loop:
  br label %loop
}

; Folding makes %second a loop of one block.
; CHECK-LABEL: define {{.*}}@becomesEmptyLoop(
; CHECK: second:
; CHECK-NEXT: br label %second
define void @becomesEmptyLoop() {
entry:
  br i1 false, label %first, label %second
second:
  br label %first
first:
  br label %second
}

; The edges of a callbr stay.
; CHECK-LABEL: define {{.*}}@afterAsmGoto(
; CHECK: empty:
define void @afterAsmGoto(i1 %c) {
entry:
  br i1 %c, label %jump, label %end
jump:
  callbr void asm "", "!i"() to label %empty [label %other]
empty:
  br label %end
other:
  call void @a()
  br label %end
end:
  ret void
}

; The edges of an indirectbr stay.
; CHECK-LABEL: define {{.*}}@afterIndirectBranch(
; CHECK: empty:
define void @afterIndirectBranch(ptr %p) {
entry:
  indirectbr ptr %p, [label %empty, label %other]
empty:
  br label %end
other:
  call void @a()
  br label %end
end:
  ret void
}

; Entries from outside stay apart from the back edge.
; CHECK-LABEL: define {{.*}}@preheader(
; CHECK: empty:
define void @preheader(i1 %c) {
entry:
  br i1 %c, label %left, label %empty
left:
  call void @a()
  br label %empty
empty:
  br label %loop
loop:
  call void @b()
  br label %loop
}

; The two loops keep a header each.
; CHECK-LABEL: define {{.*}}@emptyHeader(
; CHECK: outer:
define void @emptyHeader(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  call void @a()
  br i1 %c, label %inner, label %latch
latch:
  call void @b()
  br i1 %d, label %outer, label %out
out:
  ret void
}

; The header stays, though its successor is none.
; CHECK-LABEL: define {{.*}}@emptyHeaderOfCycle(
; CHECK: head:
define void @emptyHeaderOfCycle(i1 %c, i1 %d) {
entry:
  br i1 %c, label %head, label %body
head:
  br label %body
body:
  call void @a()
  br i1 %d, label %head, label %out
out:
  ret void
}

; The variable is 5 only on the way through %empty.
; CHECK-LABEL: define {{.*}}@recordOnOnePath(
; CHECK-NOT: #dbg_value
; CHECK: ret void
define void @recordOnOnePath(i1 %c) !dbg !5 {
entry:
  br i1 %c, label %empty, label %other
empty:
  #dbg_value(i32 5, !7, !DIExpression(), !8)
  br label %end
other:
  call void @a()
  br label %end
end:
  ret void
}

; --- The pragmas of a loop stay with that loop

; A branch carries the pragmas of one loop.
; CHECK-LABEL: define {{.*}}@twoLatches(
; CHECK: latch:
define void @twoLatches(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  call void @b()
  br i1 %d, label %inner, label %out
inner:
  call void @a()
  br i1 %c, label %inner, label %latch, !llvm.loop !0
latch:
  br label %outer, !llvm.loop !2
out:
  ret void
}

; The outer loop may go on for ever.
; CHECK-LABEL: define {{.*}}@innerLoopFolded(
; CHECK-NOT: !llvm.loop
; CHECK: ret void
define void @innerLoopFolded(i1 %c) {
entry:
  br label %outer
outer:
  br i1 %c, label %inner, label %out
inner:
  br i1 false, label %inner, label %outer, !llvm.loop !0
out:
  ret void
}

; The loop is still the same.
; CHECK-LABEL: define {{.*}}@exitFolded(
; CHECK: br label %loop, !llvm.loop
define void @exitFolded(i1 %c) {
entry:
  br label %loop
loop:
  call void @a()
  br i1 %c, label %latch, label %out
latch:
  call void @b()
  br i1 true, label %loop, label %out, !llvm.loop !0
out:
  ret void
}

; The branch closes nothing.
; CHECK-LABEL: define {{.*}}@noLoopAtAll(
; CHECK-NOT: !llvm.loop
; CHECK: ret void
define void @noLoopAtAll(i1 %c) {
entry:
  br i1 %c, label %left, label %end
left:
  call void @a()
  br i1 true, label %end, label %out, !llvm.loop !0
end:
  ret void
out:
  ret void
}

; --- Dead blocks

; A block whose address is taken is emptied.
; CHECK-LABEL: define {{.*}}@deadWithAddress(
; CHECK: dead:
; CHECK-NEXT: unreachable
define ptr @deadWithAddress() {
entry:
  ret ptr blockaddress(@deadWithAddress, %dead)
dead:
  call void @a()
  ret ptr null
}

; Any other goes.
; CHECK-LABEL: define {{.*}}@deadAndEmpty(
; CHECK-NOT: unreachable
; CHECK: }
define void @deadAndEmpty() {
entry:
  ret void
dead:
  unreachable
}

; A value of a dead block has users in another.
; CHECK-LABEL: define {{.*}}@deadUse(
; CHECK-NOT: call
; CHECK: }
define void @deadUse() {
entry:
  ret void
first:
  %x = call i32 @get()
  br label %second
second:
  call void @use(i32 %x)
  br label %first
}

; A jump to the address must skip the store.
; CHECK-LABEL: define {{.*}}@targetWithAddress(
; CHECK: next:
define void @targetWithAddress(ptr %p) {
entry:
  store ptr blockaddress(@targetWithAddress, %next), ptr %p
  br label %next
next:
  call void @a()
  ret void
}

; Folding leaves a block that only leads to itself.
; CHECK-LABEL: define {{.*}}@foldedIntoDeadLoop(
; CHECK-NOT: call
; CHECK: ret void
define void @foldedIntoDeadLoop() {
entry:
  br i1 true, label %out, label %loop
loop:
  call void @a()
  br label %loop
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@foldedSwitch(
; CHECK-NOT: switch
; CHECK: ret i32 20
define i32 @foldedSwitch() {
entry:
  switch i32 2, label %other [ i32 1, label %one  i32 2, label %two ]
one:
  ret i32 10
two:
  ret i32 20
other:
  ret i32 30
}

; Folding leaves an empty block that only leads to itself.
; CHECK-LABEL: define {{.*}}@foldedIntoEmptyDeadLoop(
; CHECK-NOT: loop
; CHECK: ret void
define void @foldedIntoEmptyDeadLoop() {
entry:
  br i1 true, label %out, label %loop
loop:
  br label %loop
out:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!9}
!3 = distinct !DICompileUnit(language: DW_LANG_C11, file: !4, emissionKind: FullDebug)
!4 = !DIFile(filename: "a.c", directory: "")
!5 = distinct !DISubprogram(name: "recordOnOnePath", file: !4, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !3)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "x", scope: !5, type: !6)
!8 = !DILocation(line: 1, scope: !5)
!9 = !{i32 2, !"Debug Info Version", i32 3}
