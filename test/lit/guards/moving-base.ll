; Offsets from a pointer that moves say nothing about two different rounds: each load reads the last round's store.
; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s --implicit-check-not='x i32>'
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"

; CHECK: @carried(
define void @carried(ptr %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = phi ptr [ %start, %entry ], [ %p.next, %loop ]
  %p.next = getelementptr inbounds i32, ptr %p, i64 1
  %x = load i32, ptr %p
  %y = mul i32 %x, 3
  store i32 %y, ptr %p.next
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
