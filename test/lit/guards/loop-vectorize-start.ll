; The start goes into one lane only. If it is 1 or 2 at each use, two copies could give 0 or 3.
; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s --implicit-check-not=insertelement
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @and(
; CHECK: insertelement <4 x i32> <i32 {{.*}}, i32 -1, i32 -1, i32 -1>, i32 %start, i32 0
define i32 @and(ptr %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %s = phi i32 [ %start, %entry ], [ %t, %latch ]
  %from = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %from
  %t = and i32 %s, %x
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %t
}

; CHECK-LABEL: @or(
; CHECK: insertelement <4 x i32> <i32 {{.*}}, i32 0, i32 0, i32 0>, i32 %start, i32 0
define i32 @or(ptr %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %s = phi i32 [ %start, %entry ], [ %t, %latch ]
  %from = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %from
  %t = or i32 %s, %x
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %t
}
