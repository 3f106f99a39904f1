; A remark quotes the simplifying rule that fired, and none where no rule gave the value.
; RUN: miniopt -instcombine --explain -disable-output %s 2>&1 | FileCheck %s
; RUN: miniopt -instsimplify --explain -disable-output %s 2>&1 | FileCheck %s
; RUN: miniopt -constprop --explain -disable-output %s 2>&1 | FileCheck %s

; CHECK: %back is always %x, by the rule (sub (add x y) y) => x [
; CHECK: %none is always {{.*}}0, by the rule (sub x x) => 0 [
; CHECK: %folded is always {{(i32 )?}}5 [
define void @f(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  %back = sub i32 %sum, %y
  %none = sub i32 %y, %y
  %folded = add i32 2, 3
  call void @use(i32 %back, i32 %none, i32 %folded)
  ret void
}

declare void @use(i32, i32, i32)
