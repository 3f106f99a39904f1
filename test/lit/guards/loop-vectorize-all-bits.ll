; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; Where the vector loop needs more bits of a value than the original has used.
target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

; The address is computed from %index. In a lane of 8 bits, one from 128 on would look negative.
; CHECK-LABEL: @index_that_is_cut_down(
; CHECK: [[INDICES:%.*]] = and <2 x i64>
; CHECK: extractelement <2 x i64> [[INDICES]], i32 0
define void @index_that_is_cut_down(ptr noalias %p, ptr noalias %q, ptr noalias %table, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %q, i64 %i
  %x = load i64, ptr %from
  %index = and i64 %x, 255
  %byte = trunc nuw i64 %index to i8
  %wide = zext i8 %byte to i64
  %cell = getelementptr i8, ptr %table, i64 %wide
  %found = load i8, ptr %cell
  %sum = add i8 %found, %byte
  %to = getelementptr i8, ptr %p, i64 %i
  store i8 %sum, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; The rounds that skip the flag would write back only one bit of their 6.
; CHECK-LABEL: @flag_over_a_byte(
; CHECK-NOT: load
; CHECK: ret void
define void @flag_over_a_byte(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 6, ptr %at
  %late = icmp ugt i64 %i, 5
  br i1 %late, label %flag, label %latch
flag:
  store i1 true, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.vectorize.width", i32 2}
!3 = !{!"llvm.loop.interleave.count", i32 1}
