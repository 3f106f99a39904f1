; A pragma that asks for vectors lets a float sum be gathered in another order. Here that changes the result.
; RUN: miniopt -loop-vectorize %s -o %t.vector.ll
; RUN: miniopt --run %s | FileCheck %s --check-prefix=IN-ORDER
; RUN: miniopt --run %t.vector.ll | FileCheck %s --check-prefix=REGROUPED
; IN-ORDER: 0
; REGROUPED: 6
; RUN: miniopt -loop-vectorize --check -disable-output %s 2>&1 | FileCheck %s --check-prefix=EXCUSED
; EXCUSED: a fast-math flag or a pragma lets the original's floats round otherwise
; RUN: %status 5 env PATH= %build/bin/miniopt -w --prove --timeout=1 --compare %t.vector.ll %s 2>&1 | FileCheck %s --check-prefix=ALLOWED
; ALLOWED: @sum: tested

; So does a flag.
; RUN: sed -e 's/, !llvm.loop !0//' -e 's/fadd/fadd reassoc/' %s > %t.flag.ll
; RUN: miniopt -loop-vectorize --check -disable-output %t.flag.ll 2>&1 | FileCheck %s --check-prefix=EXCUSED

; With neither, the same step is wrong. The flag in a function that does not run is no excuse.
; RUN: sed 's/, !llvm.loop !0//' %s > %t.strict.ll
; RUN: %status 4 miniopt --compare %t.vector.ll %t.strict.ll 2>&1 | FileCheck %s --check-prefix=DIFFERENT
; DIFFERENT: the original: exits with 0
; RUN: %status 4 miniopt --prove --compare %t.vector.ll %t.strict.ll 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: @sum{{.*}}wrong

; Nor does the pragma excuse undefined behaviour.
; RUN: sed 's/ret float .*/unreachable/' %t.vector.ll > %t.broken.ll
; RUN: %status 4 miniopt --compare %t.broken.ll %s 2>&1 | FileCheck %s --check-prefix=DIFFERENT
target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

@terms = global [8 x float] [float 0x41E0000000000000, float 2.0, float 2.0, float 2.0,
                             float 0xC1E0000000000000, float 0.0, float 0.0, float 0.0]
declare void @putint(i32)

define float @sum(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %from = getelementptr float, ptr %p, i64 %i
  %term = load float, ptr %from
  %more = fadd float %sum, %term
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, 8
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %more
}

define float @unused(float %x) {
  %square = fmul fast float %x, %x
  ret float %square
}

define i32 @main() {
  %sum = call float @sum(ptr @terms)
  %whole = fptosi float %sum to i32
  call void @putint(i32 %whole)
  ret i32 0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
