; RUN: miniopt -function-attrs %s | %valid | opt -S | FileCheck %s
; Whether a loop ends is also asked where no pass has given it a shape.

; The promise is made for the inner loop alone.
; CHECK-NOT: willreturn
; CHECK: @latch_of_both(
define void @latch_of_both(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  br i1 %c, label %inner, label %end
inner:
  br i1 %d, label %inner, label %outer, !llvm.loop !0
end:
  ret void
}

; The loop round the other back edge may be endless.
; CHECK-NOT: willreturn
; CHECK: @one_edge_promises(
define void @one_edge_promises(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %other, !llvm.loop !0
other:
  br i1 %d, label %loop, label %end
end:
  ret void
}

; The branch that enters a loop says nothing about it.
; CHECK: willreturn
; CHECK-NEXT: @entered_from_a_latch(
define void @entered_from_a_latch(i1 %c, i1 %d) {
entry:
  br label %first
first:
  br i1 %c, label %first, label %second, !llvm.loop !0
second:
  br i1 %d, label %second, label %end, !llvm.loop !1
end:
  ret void
}

; A loop that synchronizes makes progress without ending.
; CHECK-NOT: willreturn
; CHECK: @spins_on_atomic(
define void @spins_on_atomic(ptr %p) {
entry:
  br label %loop
loop:
  %flag = load atomic i8, ptr %p acquire, align 1
  %wait = icmp eq i8 %flag, 0
  br i1 %wait, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; An edge from a block that nothing reaches makes no cycle.
; CHECK: willreturn
; CHECK-NEXT: @entered_from_nowhere(
define void @entered_from_nowhere(i1 %c) {
entry:
  br label %loop
dead:
  br label %latch
loop:
  br label %latch
latch:
  br i1 %c, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}}

; Neither a plain store nor a marker can be seen from outside, so neither counts as progress.
; CHECK: willreturn
; CHECK-NEXT: @writes_quietly(
define void @writes_quietly(i1 %c) {
entry:
  %slot = alloca i8
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 0, ptr %slot
  br i1 %c, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
declare void @llvm.lifetime.start.p0(ptr captures(none)) willreturn nounwind memory(argmem: readwrite)
