; Without a layout, pointers may turn out to have 32 bits, where an offset of 2^32 is none.
; RUN: miniopt -loop-vectorize --vector-bits=128 %s | %valid | FileCheck %s --check-prefixes=CHECK,ANY
; RUN: miniopt -loop-vectorize -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s --check-prefixes=CHECK,WIDE

; CHECK-LABEL: @in_step(
; ANY: icmp uge i32 {{.*}}, 31
; WIDE: icmp uge i64 {{.*}}, 31
define void @in_step(ptr %p, ptr %q, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %scaled = mul i64 %i, 1
  %j = add i64 %scaled, %k
  %from = getelementptr i32, ptr %q, i64 %j
  %x = load i32, ptr %from
  %y = add i32 %x, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @ranges(
; ANY-COUNT-2: icmp ule ptr
; WIDE-COUNT-2: icmp ule i64
define void @ranges(ptr %p, ptr %q, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %scaled = mul i64 %i, -1
  %j = add i64 %scaled, %k
  %from = getelementptr i32, ptr %q, i64 %j
  %x = load i32, ptr %from
  %y = add i32 %x, 1
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %y, ptr %to
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
