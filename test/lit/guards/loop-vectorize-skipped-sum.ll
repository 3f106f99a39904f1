; RUN: miniopt -loop-vectorize --explain -disable-output %s 2>&1 | FileCheck %s
; A sum to which nothing is added keeps its bits, which adding up the lanes would not do for every start.
target triple = "x86_64-linux-gnu"

; CHECK: every round leaves it alone{{.*}} in @selected]
define float @selected(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ %start, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = select i1 %adds, float %more, float %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: every round leaves it alone{{.*}} in @merged]
define float @merged(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ %start, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  br i1 %adds, label %add, label %latch
add:
  br label %latch
latch:
  %result = phi float [ %more, %add ], [ %sum, %loop ]
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: every round leaves it alone{{.*}} in @signalling]
define float @signalling(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ 0x7FF4000000000000, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = select i1 %adds, float %more, float %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: every round leaves it alone{{.*}} in @subnormal]
define float @subnormal(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ 0x36A0000000000000, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = select i1 %adds, float %more, float %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: is vectorized{{.*}} in @zero]
define float @zero(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ 0.0, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = select i1 %adds, float %more, float %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: is vectorized{{.*}} in @ordinary]
define float @ordinary(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ -1.0, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = select i1 %adds, float %more, float %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: is vectorized{{.*}} in @always_adds]
define float @always_adds(float %start, float %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi float [ %start, %entry ], [ %result, %latch ]
  %more = fadd reassoc float %sum, %x
  %result = fadd reassoc float %more, %x
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret float %result
}

; CHECK: is vectorized{{.*}} in @integer]
define i32 @integer(i32 %start, i32 %x, i1 %adds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ %start, %entry ], [ %result, %latch ]
  %more = add i32 %sum, %x
  %result = select i1 %adds, i32 %more, i32 %sum
  br label %latch
latch:
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, 64
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 %result
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
