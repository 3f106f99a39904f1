; RUN: miniopt -loop-reduce -licm %s | %valid | FileCheck %s
; What the first round need not do, or use, decides nothing in front of the loop.
target triple = "x86_64-pc-linux-gnu"
declare i1 @use(...)
declare void @exit(i32)
declare ptr @llvm.stacksave()
declare void @llvm.stackrestore(ptr)

; The second round has (2 | 1) * 3, so the sum starts at 6.
; CHECK-LABEL: @or_overlaps_at_first(
; CHECK: %product = phi i64 [ 6, %entry ]
define void @or_overlaps_at_first(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %x = or disjoint i64 %i, 1
  %product = mul i64 %x, 3
  %more = call i1 (...) @use(i64 %product)
  %next = add nsw i64 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The second round has 0, so the sum starts at -3.
; CHECK-LABEL: @negative_at_first(
; CHECK: %product = phi i64 [ -3, %entry ]
define void @negative_at_first(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ -1, %entry ], [ %next, %loop ]
  %x = zext nneg i32 %i to i64
  %product = mul i64 %x, 3
  %more = call i1 (...) @use(i64 %product)
  %next = add nsw i32 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %n need not fit 32 bits.
; CHECK-LABEL: @too_wide_at_first(
; CHECK: [[START:%.*]] = mul i64 %n, 3
; CHECK: %product = phi i64 [ [[START]], %entry ]
define void @too_wide_at_first(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  %narrow = trunc nsw i64 %i to i32
  %x = sext i32 %narrow to i64
  %product = mul i64 %x, 3
  %more = call i1 (...) @use(i64 %product)
  %next = add nsw i64 %i, 1
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The way through %side never gets to the division, whichever block comes first in the order.
; CHECK-LABEL: @side_entry(
; CHECK: divide:
; CHECK: udiv
define void @side_entry(i1 %c, i32 %d, i1 %again) {
entry:
  br label %loop
loop:
  br i1 %c, label %divide, label %side
divide:
  %quotient = udiv i32 100, %d
  br i1 %again, label %side, label %latch
side:
  call void @exit(i32 0)
  br label %divide
latch:
  %more = call i1 (...) @use(i32 %quotient)
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @side_entry_swapped(
; CHECK: divide:
; CHECK: udiv
define void @side_entry_swapped(i1 %c, i32 %d, i1 %again) {
entry:
  br label %loop
loop:
  br i1 %c, label %side, label %divide
divide:
  %quotient = udiv i32 100, %d
  br i1 %again, label %side, label %latch
side:
  call void @exit(i32 0)
  br label %divide
latch:
  %more = call i1 (...) @use(i32 %quotient)
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The slot is gone, so nothing may be written back to it.
; CHECK-LABEL: @stack_restored(
; CHECK: write:
; CHECK-NEXT: store
define void @stack_restored(i1 %c) {
entry:
  br label %scope
scope:
  %stack = call ptr @llvm.stacksave()
  %slot = alloca i32
  call void @llvm.stackrestore(ptr %stack)
  br label %loop
loop:
  br i1 %c, label %write, label %latch
write:
  store i32 5, ptr %slot
  br label %latch
latch:
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  ret void
}
