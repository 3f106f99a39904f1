; RUN: miniopt -loop-vectorize --vector-bits=128 %s | %valid | FileCheck %s
; A phi that lags one round behind a counter may be poison in the first round alone. So the scalar loop does
; not resume from its first value.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

@a = global [100 x i32] zeroinitializer

; CHECK-LABEL: define i32 @lagging(
; CHECK:       head.rest:
; CHECK-NOT:     _before
; CHECK:         getelementptr i8, ptr @a,
; CHECK-NOT:     _before
; CHECK:         br label %head
define i32 @lagging(i32 %x) {
entry:
  %address_before = getelementptr inbounds i32, ptr @a, i64 -1
  %number_before = add nsw i32 %x, -1
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %last_address = phi ptr [ %address_before, %entry ], [ %address, %latch ]
  %last_number = phi i32 [ %number_before, %entry ], [ %number, %latch ]
  %address = getelementptr inbounds i32, ptr @a, i64 %i
  %element = load i32, ptr %address
  %hit = icmp sgt i32 %element, 0
  br i1 %hit, label %exit, label %latch
latch:
  %short = trunc i64 %i to i32
  %number = add i32 %x, %short
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %head
exit:
  %last_element = load i32, ptr %last_address
  %sum = add i32 %last_element, %last_number
  ret i32 %sum
}
