; RUN: miniopt -loop-vectorize --explain -disable-output %s 2>&1 | FileCheck %s
; A `swifterror` slot may not be offset, nor compared in an overlap check.
target triple = "x86_64-linux-gnu"

; CHECK: not vectorized: an address cannot be computed anew
define void @f(ptr swifterror %e, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %e
  %a = getelementptr i32, ptr %p, i64 %i
  %o = load i32, ptr %a
  %s = add i32 %o, %v
  store i32 %s, ptr %a
  %next = add i64 %i, 1
  %c = icmp ne i64 %next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
