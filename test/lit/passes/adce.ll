; RUN: miniopt -adce %s | %valid | FileCheck %s

; The loop may never end, so only the unused counter and the idle branch go.
; CHECK-LABEL: @f
; CHECK-NOT: %unused
; CHECK-NOT: br i1 %idle
; CHECK: br i1 %more, label %loop
; CHECK: br i1 %c, label %effect
define void @f(i1 %more, i1 %idle, i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %unused = phi i32 [ 0, %entry ], [ %unused.next, %latch ]
  %unused.next = add i32 %unused, 1
  br i1 %idle, label %nothing, label %latch
nothing:
  br label %latch
latch:
  br i1 %more, label %loop, label %after
after:
  br i1 %c, label %effect, label %end
effect:
  store i32 0, ptr %p
  br label %end
end:
  ret void
}
