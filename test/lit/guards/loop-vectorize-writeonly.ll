; In older versions of LLVM, a store through `writeonly` does not show that a load is safe.
; RUN: miniopt -loop-vectorize --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: miniopt -loop-vectorize --llvm-version=22 %s | %valid | FileCheck %s --check-prefixes=CHECK,NEW
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @only_writes(
; OLD-NOT: load <
; NEW: load <
define void @only_writes(ptr writeonly %p, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %to
  br label %latch
latch:
  %y = phi i32 [ %x, %then ], [ 1, %loop ]
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_read(
; CHECK: load <
define void @may_read(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %to
  br label %latch
latch:
  %y = phi i32 [ %x, %then ], [ 1, %loop ]
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reads_anyway(
; CHECK: load <
define void @reads_anyway(ptr %p, i1 %c, ptr writeonly %other) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  %seen = load i32, ptr %to
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %to
  br label %latch
latch:
  %y = phi i32 [ %x, %then ], [ 1, %loop ]
  store i32 %y, ptr %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
