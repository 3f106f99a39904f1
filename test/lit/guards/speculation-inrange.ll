; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
; A load inside its variable is still undefined if `inrange` forbids its address to reach there.
@g = global [4 x i64] zeroinitializer, align 8

; CHECK-LABEL: @marked(
; CHECK: %result = phi
define i64 @marked(i1 %c) {
entry:
  br i1 %c, label %then, label %exit
then:
  %value = load i64, ptr getelementptr inrange(-8, 0) (i8, ptr @g, i64 8), align 8
  br label %exit
exit:
  %result = phi i64 [ %value, %then ], [ 0, %entry ]
  ret i64 %result
}

; CHECK-LABEL: @unmarked(
; CHECK: %result = select
define i64 @unmarked(i1 %c) {
entry:
  br i1 %c, label %then, label %exit
then:
  %value = load i64, ptr getelementptr (i8, ptr @g, i64 8), align 8
  br label %exit
exit:
  %result = phi i64 [ %value, %then ], [ 0, %entry ]
  ret i64 %result
}
