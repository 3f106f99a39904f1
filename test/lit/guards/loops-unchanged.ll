; RUN: miniopt -passes='if-changed(loop-simplify,dce),if-changed(lcssa,dce),if-changed(loop-rotate,dce),if-changed(licm,dce)' %s | FileCheck %s
; RUN: miniopt -passes='if-changed(indvars,dce),if-changed(loop-idiom,dce),if-changed(loop-deletion,dce)' %s | FileCheck %s
; RUN: miniopt -passes='if-changed(loop-unroll,dce),if-changed(simple-loop-unswitch,dce),if-changed(reuse-calls,dce)' %s | FileCheck %s
; A pass that finds nothing to do says so, which spares the others another run. Here dce would run, and remove %dead.
target triple = "x86_64-pc-linux-gnu"
@g = global i32 0

; A store that cannot move, and no load to spare.
; CHECK-LABEL: @stores_alone(
; CHECK: %dead
define void @stores_alone(i64 %n) {
entry:
  %dead = add i64 %n, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  store i32 1, ptr @g
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
