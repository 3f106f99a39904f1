; RUN: miniopt -reassociate %s | %valid | FileCheck %s

; CHECK-LABEL: @gathers
; CHECK-NEXT: %d = add i32 %y, 6
define i32 @gathers(i32 %x, i32 %y) {
  %a = add nsw i32 %x, 5
  %b = add nsw i32 %a, %y
  %c = sub nsw i32 %b, %x
  %d = add nsw i32 %c, 1
  ret i32 %d
}

; CHECK-LABEL: @floats
; CHECK-NEXT: fadd float %x, 1.0
; CHECK-NEXT: fadd float %a, 2.0
define float @floats(float %x) {
  %a = fadd float %x, 1.0
  %b = fadd float %a, 2.0
  ret float %b
}
