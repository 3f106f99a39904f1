; RUN: miniopt -loop-reduce %s | %valid | FileCheck %s --check-prefix=SUM
; RUN: miniopt --llvm-version=9 -loop-reduce %s | FileCheck %s --check-prefix=OLD --implicit-check-not=freeze
; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s --check-prefix=LANES
; A step that may be undef must be one number wherever the new code uses it.
target triple = "x86_64-linux-gnu"
declare void @use(i32)

; With -1 and undef the second product is 0, where `-undef + undef` could be anything.
; SUM-LABEL: @product(
; SUM-NEXT: entry:
; SUM-NEXT: [[K:%.*]] = freeze i32 %k
; SUM-NEXT: mul i32 %a, [[K]]
; SUM: %p.next = add i32 %p, [[K]]
; OLD-LABEL: @product(
; OLD: %p = mul i32 %i, %k
; OLD-LABEL: @defined(
define void @product(i32 %a, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %p = mul i32 %i, %k
  call void @use(i32 %p)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; SUM-LABEL: @defined(
; SUM-NOT: freeze
; SUM: %p.next = add i32 %p, %k
define void @defined(i32 %a, i32 noundef %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %p = mul i32 %i, %k
  call void @use(i32 %p)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The lanes, the addresses and the value that the remainder starts from all share one frozen step.
; LANES-LABEL: @counter(
; LANES-NEXT: entry:
; LANES-NEXT: freeze i64 %k
; LANES-NOT: %k
; LANES: %later = add i64 %j, %k
define i64 @counter(ptr noalias %to, ptr %from, i64 %a, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ %a, %entry ], [ %later, %loop ]
  %source = getelementptr [2 x i64], ptr %from, i64 %j
  %x = load i64, ptr %source
  %y = xor i64 %x, %j
  %place = getelementptr i64, ptr %to, i64 %i
  store i64 %y, ptr %place
  %later = add i64 %j, %k
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 1001
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i64 %later
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 2}
