; RUN: miniopt -loop-simplify %s | %valid | FileCheck %s
; RUN: miniopt -lcssa %s | %valid | FileCheck %s --check-prefix=CLOSED
; RUN: miniopt '-print<loops>' %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=FOUND
; No pass may act on a loop that lacks its shape.
; RUN: miniopt -licm -indvars -loop-rotate -loop-unroll -loop-deletion %s | %valid | FileCheck %s --check-prefix=LEFT
declare void @use(...)
declare i32 @personality(...)
declare void @llvm.lifetime.end.p0(ptr)
declare void @throws(ptr swifterror)

; The edge into the loop cannot be moved.
; CHECK-LABEL: @entered_by_indirectbr(
; CHECK-NOT: .preheader
; CHECK: ret
; LEFT-LABEL: @entered_by_indirectbr(
; LEFT: loop:
; LEFT: mul
define void @entered_by_indirectbr(i32 %a, i32 %b, i1 %c, ptr %p) {
entry:
  indirectbr ptr %p, [label %loop, label %out]
out:
  ret void
loop:
  %product = mul i32 %a, %b
  call void (...) @use(i32 %product)
  br i1 %c, label %loop, label %end
end:
  unreachable
}

; Nor can this back edge.
; CHECK-LABEL: @back_edge_of_callbr(
; CHECK-NOT: .latch
; CHECK: ret
; LEFT-LABEL: @back_edge_of_callbr(
; LEFT: loop:
; LEFT: mul
define void @back_edge_of_callbr(i32 %a, i32 %b, i1 %c) {
entry:
  br label %loop
loop:
  %product = mul i32 %a, %b
  call void (...) @use(i32 %product)
  callbr void asm "", "!i"() to label %again [label %loop]
again:
  br i1 %c, label %loop, label %end
end:
  ret void
}

; Nor an edge into a handler.
; CHECK-LABEL: @shared_handler(
; CHECK-NOT: .exit
; CHECK: landingpad
; LEFT-LABEL: @shared_handler(
; LEFT: loop:
; LEFT: mul
define void @shared_handler(i32 %a, i32 %b) personality ptr @personality {
entry:
  invoke void (...) @use() to label %before unwind label %handler
before:
  br label %loop
loop:
  %product = mul i32 %a, %b
  call void (...) @use(i32 %product)
  invoke void (...) @use() to label %loop unwind label %handler
handler:
  %thrown = landingpad i32 cleanup
  ret void
}

; Blocks belong to their funclets, even where the loop has its shape.
; CHECK-LABEL: @funclets(
; CHECK-NOT: .preheader
; CHECK: ret
; LEFT-LABEL: @funclets(
; LEFT: loop:
; LEFT: mul
; LEFT: br i1 false, label %idle
define void @funclets(i32 %a, i32 %b, i1 %c, i1 %d) personality ptr @personality {
entry:
  br label %loop
loop:
  %product = mul i32 %a, %b
  call void (...) @use(i32 %product)
  br i1 %c, label %loop, label %between
between:
  br i1 %c, label %second, label %empty
second:
  br i1 %d, label %second, label %empty
empty:
  br label %idle
idle:
  br i1 false, label %idle, label %last
last:
  invoke void (...) @use() to label %end unwind label %handler
handler:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
end:
  ret void
}

; A block that nothing reaches is no way in.
; CHECK-LABEL: @unreachable_entry(
; CHECK-NOT: dead:
; CHECK-NOT: .preheader
; CHECK: ret
define void @unreachable_entry(i1 %c) {
entry:
  br label %loop
dead:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}

; Nor is it part of a loop.
; CHECK-LABEL: @unreachable_latch(
; CHECK-NOT: dead:
; CHECK: ret
; FOUND-LABEL: @unreachable_latch
; FOUND: latches: %latch;
define void @unreachable_latch(i1 %c) {
entry:
  br label %loop
dead:
  br i1 %c, label %latch, label %loop
loop:
  br label %latch
latch:
  br i1 %c, label %loop, label %end
end:
  ret void
}

; Neither block is the only way in, and each exit is listed once.
; CHECK-LABEL: @two_plain_entries(
; CHECK: loop.preheader:
; FOUND-LABEL: @two_plain_entries
; FOUND: preheader: none; latches: %loop; exits: %first, %end{{$}}
define void @two_plain_entries(i32 %a, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br label %loop
right:
  br label %loop
loop:
  switch i32 %a, label %first [ i32 0, label %end i32 1, label %end i32 2, label %loop ]
first:
  ret void
end:
  ret void
}

; Values that come in on different edges stay apart.
; CHECK-LABEL: @entries_differ(
; CHECK: loop.preheader:
; CHECK-NEXT: phi i32 [ {{[12]}}, {{.*}} [ {{[12]}},
define void @entries_differ(i1 %c, i1 %d) {
entry:
  br i1 %c, label %loop, label %other
other:
  br label %loop
loop:
  %v = phi i32 [ 1, %entry ], [ 2, %other ], [ 3, %loop ]
  br i1 %d, label %loop, label %end
end:
  ret void
}

; An exit of the inner loop may lie in the outer one, or outside both.
; CHECK-LABEL: @leaves_two_loops(
; CHECK-DAG: latch.exit:
; CHECK-DAG: end.exit
define void @leaves_two_loops(i1 %c, i1 %d) {
entry:
  br i1 %c, label %outer, label %end
outer:
  br i1 %c, label %inner, label %latch
inner:
  br i1 %d, label %end, label %again
again:
  br i1 %c, label %inner, label %latch
latch:
  br label %outer
end:
  ret void
}

; The pragma belongs to the inner loop, which keeps it.
; CHECK-LABEL: @latch_of_both(
; CHECK-NOT: outer.preheader
; CHECK: inner:
; CHECK-NEXT: br {{.*}} !llvm.loop
; CHECK-NOT: !llvm.loop
; CHECK: ret
define void @latch_of_both(i1 %c, i1 %d) {
entry:
  br label %outer
outer:
  br i1 %c, label %before, label %other
before:
  br label %inner
inner:
  br i1 %d, label %inner, label %outer, !llvm.loop !0
other:
  br i1 %d, label %outer, label %end
end:
  ret void
}

; Only an exit that the value reaches, and that leads to a use, gets a phi.
; CHECK-LABEL: @exits_differ(
; CHECK-NOT: .exit
; CHECK: ret
; CLOSED-LABEL: @exits_differ(
; CLOSED: early:
; CLOSED-NOT: phi
; CLOSED: end:
; CLOSED-NEXT: %v.lcssa = phi
define void @exits_differ(i1 %c, i1 %d, ptr %p) {
entry:
  br label %loop
loop:
  br i1 %c, label %early, label %body
body:
  %v = load i32, ptr %p
  br i1 %d, label %idle, label %latch
latch:
  br i1 %c, label %loop, label %end
early:
  ret void
idle:
  ret void
end:
  call void (...) @use(i32 %v)
  ret void
}

; A swifterror slot and the slot of a lifetime marker stay as they are.
; CHECK-LABEL: @no_phi_may_carry(
; CHECK-NOT: phi
; CHECK: ret
; CLOSED-LABEL: @no_phi_may_carry(
; CLOSED-NOT: phi
; CLOSED: ret
define void @no_phi_may_carry(i1 %c) {
entry:
  br label %loop
loop:
  %error = alloca swifterror ptr
  %slot = alloca i32
  br i1 %c, label %loop, label %end
end:
  call void @throws(ptr swifterror %error)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
}

; The one latch keeps the wish of one edge, and not its promises.
; CHECK-LABEL: @one_back_edge_promises(
; CHECK: loop.latch:
; CHECK-NEXT: br label %loop, !llvm.loop ![[MERGED:[0-9]+]]
; CHECK: {{^}}![[MERGED]] = distinct !{![[MERGED]], !{!"llvm.loop.unroll.disable"}}
define void @one_back_edge_promises(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %one, label %two
one:
  br label %loop, !llvm.loop !1
two:
  br i1 %d, label %loop, label %end
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.parallel_accesses", !2}}
!2 = distinct !{}
