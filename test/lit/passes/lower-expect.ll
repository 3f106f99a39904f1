; RUN: miniopt -lower-expect %s | %valid | FileCheck %s
declare i64 @llvm.expect.i64(i64, i64)

; CHECK: icmp ne i64 %x, 0
; CHECK-NEXT: br i1 %c, label %rare, label %usual, !prof [[WEIGHTS:!.*]]
; CHECK: br i1 %other, label %rare, label %usual{{$}}
; CHECK: [[WEIGHTS]] = !{!"branch_weights", i32 1, i32 2000}
define void @f(i64 %x, i1 %other) {
  %e = call i64 @llvm.expect.i64(i64 %x, i64 0)
  %c = icmp ne i64 %e, 0
  br i1 %c, label %rare, label %usual
rare:
  br i1 %other, label %rare, label %usual
usual:
  ret void
}
