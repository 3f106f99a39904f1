; RUN: miniopt -dce %s | %valid | FileCheck %s
declare i32 @effect()

; Of the operands of what is removed, only those go that are dead too.
; CHECK-LABEL: @operands(
; CHECK-NEXT: @effect
; CHECK-NEXT: %needed = add
; CHECK-NEXT: ret i32 %needed
define i32 @operands(i32 %x) {
  %called = call i32 @effect()
  %needed = add i32 %x, 1
  %dead = add i32 %called, %needed
  ret i32 %needed
}
