; What the optimized IR does: the same as before, in fewer instructions.
; RUN: %optimize %s > %t.ll
; RUN: echo 20 | miniopt --run %t.ll | FileCheck %s --check-prefix=OUTPUT
; RUN: echo 20 | miniopt --compare %t.ll %s | FileCheck %s

; OUTPUT: 42
; CHECK: same: {{.*}} fewer
declare i32 @getint()
declare void @putint(i32)

define i32 @main() {
  %step = alloca i32
  store i32 22, i32* %step
  %n = call i32 @getint()
  %s = load i32, i32* %step
  %sum = add i32 %n, %s
  call void @putint(i32 %sum)
  ret i32 0
}
