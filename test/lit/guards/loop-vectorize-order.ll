; RUN: miniopt -loop-vectorize --explain -disable-output %s 2>&1 | FileCheck %s --check-prefixes=ALL,NEW
; RUN: miniopt -loop-vectorize --explain -disable-output --llvm-version=9 %s 2>&1 | FileCheck %s --check-prefixes=ALL,OLD
; RUN: miniopt -loop-vectorize %s | %valid14 | grep "bitcast <4 x i1>"
target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

; The store would have to come before the first load, and so before the second. Types do not allow that: the
; store gives the integer's bytes a new one.
; ALL: not vectorized: a round uses memory that the round before has touched [loop-vectorize in @changes_type]
; ALL-NOT: @changes_type]
define i32 @changes_type(float* %p) {
entry:
  %second = getelementptr float, float* %p, i64 1
  %start = bitcast float* %second to i32*
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %as.integer = phi i32* [ %start, %entry ], [ %onwards, %loop ]
  %here = getelementptr float, float* %p, i64 %i
  %before = getelementptr float, float* %here, i64 -1
  %stored = load float, float* %before, !tbaa !0
  %onwards = getelementptr i32, i32* %as.integer, i64 1
  %old = load i32, i32* %as.integer, !tbaa !1
  store float 1.0, float* %here, !tbaa !0
  %bits = bitcast float %stored to i32
  %both = xor i32 %old, %bits
  %more = add i32 %sum, %both
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, 99
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %more
}

; The test of a guarded store's address takes a `freeze`, which LLVM 9 lacks.
; NEW: is vectorized, with 1 vector of 4 lanes and 1 overlap check [loop-vectorize in @guarded]
; OLD: not vectorized: a store happens only in some rounds [loop-vectorize in @guarded]
define void @guarded(i32* %p, i32* %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr i32, i32* %p, i64 %i
  %x = load i32, i32* %from
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %then, label %latch
then:
  %to = getelementptr i32, i32* %q, i64 %i
  store i32 %x, i32* %to
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %next, 8
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"float", !4, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"types"}
