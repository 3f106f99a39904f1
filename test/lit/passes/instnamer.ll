; RUN: miniopt -instnamer %s | %valid | FileCheck %s
; CHECK: define i32 @f(i32 %arg, i32 %i) {
; CHECK-NEXT: bb:
; CHECK-NEXT: %i.1 = add i32 %arg, %i
; CHECK-NEXT: ret i32 %i.1
define i32 @f(i32, i32 %i) {
  %2 = add i32 %0, %i
  ret i32 %2
}
