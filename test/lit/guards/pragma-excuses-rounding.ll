; Under a pragma that asks for vectors, a sum of floats excuses another result. A quotient does not.
; RUN: sed 's/ret i32 0/ret i32 1/' %s > %t.other.ll
; RUN: %status 4 miniopt --compare %t.other.ll %s
; RUN: sed 's/= fdiv/= fadd/' %s > %t.sum.ll
; RUN: %status 5 miniopt --compare %t.other.ll %t.sum.ll
; RUN: sed 's/= fdiv .*/= call float @llvm.fmuladd.f32(float %%x, float 2.0, float 2.0)/' %s > %t.fused.ll
; RUN: %status 5 miniopt --compare %t.other.ll %t.fused.ll

declare float @llvm.fmuladd.f32(float, float, float)

define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi float [ 1.0, %entry ], [ %x.next, %loop ]
  %x.next = fdiv float %x, 2.0
  %i.next = add i32 %i, 1
  %again = icmp ne i32 %i.next, 8
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
