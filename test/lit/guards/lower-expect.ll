; RUN: miniopt -lower-expect %s | %valid | FileCheck %s --implicit-check-not='!prof'
declare i1 @llvm.expect.i1(i1, i1)
declare i32 @llvm.expect.i32(i32, i32)
declare i1 @llvm.expect.with.probability.i1(i1, i1, double)
declare i1 @other(i1, i1)

; None of these hints says which way a two-way branch goes.
; CHECK-LABEL: @noWeights(
; CHECK-NEXT: %notAHint = call i1 @other
; CHECK-NOT: call
; CHECK: ret void
define void @noWeights(i1 %c, i1 %d, i32 %x, i32 %y) {
  %notAHint = call i1 @other(i1 %c, i1 true)
  %anyValue = call i1 @llvm.expect.i1(i1 %c, i1 %d)
  br i1 %anyValue, label %second, label %done
second:
  %seldom = call i1 @llvm.expect.with.probability.i1(i1 %c, i1 true, double 0.0)
  br i1 %seldom, label %third, label %done
third:
  %e = call i32 @llvm.expect.i32(i32 %x, i32 1)
  %sum = add i32 %e, 1
  %unknown = icmp eq i32 %e, %y
  br i1 %unknown, label %fourth, label %done
fourth:
  switch i32 %e, label %done [ i32 1, label %done i32 2, label %done ]
done:
  ret void
}

; CHECK-LABEL: @ownOperand(
; CHECK: ret i32 {{undef|poison}}
define i32 @ownOperand() {
  ret i32 0
dead:
  %e = call i32 @llvm.expect.i32(i32 %e, i32 1)
  ret i32 %e
}
