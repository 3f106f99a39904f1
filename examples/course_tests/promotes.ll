; What the optimized IR looks like: the variable has become a phi.
; RUN: %optimize %s | FileCheck %s --implicit-check-not=alloca

; CHECK-LABEL: define i32 @absolute(
; CHECK: [[RESULT:%.*]] = phi i32
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @absolute(i32 %n) {
entry:
  %x = alloca i32
  store i32 %n, i32* %x
  %negative = icmp slt i32 %n, 0
  br i1 %negative, label %negate, label %done
negate:
  %minus = sub i32 0, %n
  store i32 %minus, i32* %x
  br label %done
done:
  %result = load i32, i32* %x
  ret i32 %result
}
