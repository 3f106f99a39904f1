; In a dead block a call may be its own argument.
; RUN: miniopt -tailcallelim %s | %valid | FileCheck %s

; CHECK: entry:
; CHECK-NEXT: ret i32 0
define i32 @f(i32 %n) {
entry:
  ret i32 0
dead:
  %r = call i32 @f(i32 %r)
  ret i32 %r
}
