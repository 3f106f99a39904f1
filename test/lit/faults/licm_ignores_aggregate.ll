; RUN: miniopt -licm %s | %valid | FileCheck %s
; RUN: miniopt -O2 %s | %status 1 lli
; The store of the whole array also writes the element, which therefore stays in memory.
; CHECK: store [4 x i32] zeroinitializer, ptr @a
; CHECK-NEXT: %v = load i32, ptr @a
target triple = "x86_64-pc-linux-gnu"
@a = global [4 x i32] zeroinitializer
@n = global i32 5
define i32 @main() {
entry:
  %n = load volatile i32, ptr @n
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store [4 x i32] zeroinitializer, ptr @a
  %v = load i32, ptr @a
  %w = add i32 %v, 1
  store i32 %w, ptr @a
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %r = load i32, ptr @a
  ret i32 %r
}
