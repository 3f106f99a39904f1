; LLVM refuses these weights. They must not stop miniopt, nor make a branch seem predictable.
; RUN: miniopt -simplifycfg %s | FileCheck %s

; CHECK-LABEL: define {{.*}}@oneWeight(
; CHECK: %r = select i1 %c
define i32 @oneWeight(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !0
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@wordAsWeight(
; CHECK: %r = select i1 %c
define i32 @wordAsWeight(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !1
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@floatAsWeight(
; CHECK: %r = select i1 %c
define i32 @floatAsWeight(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !2
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

!0 = !{!"branch_weights", i32 2000}
!1 = !{!"branch_weights", !"expected", i32 1}
!2 = !{!"branch_weights", float 1.0, i32 1}
