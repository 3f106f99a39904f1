; A getelementptr that lacks an index gets a warning, which changes nothing.
; RUN: miniopt --run %s 2>%t | grep -x 3
; RUN: FileCheck %s < %t
; RUN: miniopt -w --run %s 2>&1 | grep -x 3
; CHECK: warning: '%p' points to a whole row, '[2 x i32]', but is used as a pointer to 'i32': an index is missing
; CHECK: note: its getelementptr is here
; CHECK: hint: {{.*}} put 'i32 0' before it
; CHECK-NOT: warning
declare void @putint(i32)
@a = global [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]
define i32 @main() {
  %row = getelementptr [2 x [2 x i32]], [2 x [2 x i32]]* @a, i32 0, i32 0
  %p = getelementptr [2 x i32], [2 x i32]* %row, i32 1
  %v = load i32, i32* %p
  call void @putint(i32 %v)
  ret i32 0
}
