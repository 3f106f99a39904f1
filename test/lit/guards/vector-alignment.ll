; Without a target, an access with no `align` is only as aligned as on any of them.
; RUN: miniopt --vector-bits=128 -slp-vectorizer -loop-vectorize %s | %valid | FileCheck %s -D#WIDE=4
; RUN: miniopt -mtriple=x86_64-linux-gnu -slp-vectorizer -loop-vectorize %s | %valid | FileCheck %s -D#WIDE=8

; CHECK-LABEL: @absent(
; CHECK: load <2 x i64>, ptr %q, align [[#WIDE]]
; CHECK: store <2 x i64> {{.*}}, align [[#WIDE]]
define void @absent(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i32 1
  %q1 = getelementptr i64, ptr %q, i32 1
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @written(
; CHECK: store <2 x i64> {{.*}}, align 8
define void @written(ptr %p) {
  %p1 = getelementptr i64, ptr %p, i32 1
  store i64 1, ptr %p, align 8
  store i64 2, ptr %p1, align 8
  ret void
}

; CHECK-LABEL: @narrow(
; CHECK: store <2 x i16> {{.*}}, align 2
define void @narrow(ptr %p) {
  %p1 = getelementptr i16, ptr %p, i32 1
  store i16 1, ptr %p
  store i16 2, ptr %p1
  ret void
}

; The load takes its alignment from the store.
; CHECK-LABEL: @loop(
; CHECK: load <2 x double>, {{.*}}, align [[#WIDE]]
; CHECK: store <2 x double> {{.*}}, align [[#WIDE]]
define void @loop(ptr %p, i32 %n, i1 %keep) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr double, ptr %p, i32 %i
  br i1 %keep, label %read, label %latch
read:
  %old = load double, ptr %at
  br label %latch
latch:
  %new = phi double [ 1.0, %loop ], [ %old, %read ]
  store double %new, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
