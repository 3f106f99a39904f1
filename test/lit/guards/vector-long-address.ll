; The first address has one term too many for a polynomial, once its index is taken not to wrap.
; Rewriting it again, for the second address, must not make what is left of it look whole.
; RUN: miniopt -loop-vectorize --pass-remarks=. --pass-remarks-missed=. -disable-output %s 2>&1 | FileCheck %s
; CHECK: this loop is not vectorized
target triple = "x86_64-linux-gnu"
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

define void @eight_summands(ptr noalias %p, ptr noalias %q, i64 noundef %x, i64 noundef %y, i64 noundef %z, i32 noundef %a,
                            i32 noundef %b, i32 noundef %c, i32 noundef %d) {
entry:
  %px = getelementptr i32, ptr %p, i64 %x
  %py = getelementptr i32, ptr %px, i64 %y
  %pz = getelementptr i32, ptr %py, i64 %z
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %ia = add i32 %i, %a
  %ib = add i32 %ia, %b
  %ic = add i32 %ib, %c
  %id = add i32 %ic, %d
  %from = getelementptr i32, ptr %pz, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %q, i32 %ia
  store i32 %value, ptr %to
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
