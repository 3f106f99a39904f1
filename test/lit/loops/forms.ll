; RUN: miniopt -loop-simplify %s | %valid | FileCheck %s
; RUN: miniopt -lcssa %s | %valid | FileCheck %s --check-prefix=CLOSED

; CHECK-LABEL: @untidy
; CHECK: loop.preheader:
; CHECK: %i = phi i32 {{.*}}%loop.preheader
; CHECK: loop.latch:
; CHECK: end.exit:
; CLOSED-LABEL: @untidy
; CLOSED: %i.lcssa = phi i32 [ %i, %loop ]
; CLOSED-NEXT: add i32 %i.lcssa, 7
define i32 @untidy(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %loop, label %end
loop:
  %i = phi i32 [ 0, %entry ], [ %one, %a ], [ %two, %b ]
  br i1 %d, label %a, label %out
a:
  %one = add i32 %i, 1
  br i1 %e, label %loop, label %b
b:
  %two = mul i32 %i, 2
  br i1 %c, label %loop, label %end
out:
  %r = add i32 %i, 7
  ret i32 %r
end:
  ret i32 0
}

; An edge out of an indirectbr cannot be moved.
; CHECK-LABEL: @computed
; CHECK-NOT: preheader
define void @computed(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %end]
loop:
  indirectbr ptr %to, [label %loop, label %end]
end:
  ret void
}

; A cycle with two ways in is no loop.
; CHECK-LABEL: @irreducible
; CHECK-NOT: preheader
define void @irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
}
