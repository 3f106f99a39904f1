; RUN: miniopt -loop-reduce %s | %valid | FileCheck %s
target triple = "x86_64-pc-linux-gnu"
declare void @use(...)
declare i32 @personality(...)

; %a + 0 cannot wrap, so the first address is computed as the loop would.
; CHECK-LABEL: @starts_at_zero(
; CHECK: getelementptr i16, ptr %p, i32
; CHECK: loop:
define void @starts_at_zero(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %i, %a
  %at = getelementptr i16, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor does 2 + 1.
; CHECK-LABEL: @starts_at_constant(
; CHECK: getelementptr i16, ptr %p, i32
; CHECK: loop:
define void @starts_at_constant(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %index = add nsw i32 %i, 1
  %at = getelementptr i16, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %a + 2 may wrap in a round that does not use it, and later ones need not.
; CHECK-LABEL: @may_wrap_at_first(
; CHECK-NOT: i16
; CHECK: getelementptr i8, ptr %p, i64
; CHECK: loop:
; CHECK: %at.next
define void @may_wrap_at_first(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %index = add nsw i32 %i, %a
  %at = getelementptr i16, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, -1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; This one does.
; CHECK-LABEL: @wraps_at_first(
; CHECK-NOT: i16
; CHECK: getelementptr i8, ptr %p, i64
; CHECK: loop:
; CHECK: %at.next
define void @wraps_at_first(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %index = add nsw i32 %i, 2147483647
  %at = getelementptr i16, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, -1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The outer product is harmless, but the sum in it is not.
; CHECK-LABEL: @part_may_wrap(
; CHECK-NOT: i16
; CHECK: getelementptr i8, ptr %p, i64
; CHECK: loop:
; CHECK: %at.next
define void @part_may_wrap(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %sum = add nsw i32 %i, %a
  %index = mul nsw i32 %sum, 1
  %at = getelementptr i16, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, -1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; 0 - 1 wraps as an unsigned number.
; CHECK-LABEL: @below_zero_at_first(
; CHECK-NOT: i16
; CHECK: getelementptr i8, ptr %p, i64
; CHECK: loop:
; CHECK: %at.next
define void @below_zero_at_first(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = sub nuw i32 %i, 1
  %index = zext i32 %sum to i64
  %at = getelementptr i16, ptr %p, i64 %index
  call void (...) @use(ptr %at)
  %next = add nuw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; sext reads -1 as it is.
; CHECK-LABEL: @extends_by_sign(
; CHECK: sext i32
; CHECK: getelementptr i16
; CHECK: loop:
define void @extends_by_sign(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = sub nsw i32 %i, 1
  %index = sext i32 %sum to i64
  %at = getelementptr i16, ptr %p, i64 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; So does zext nneg, whose operand may still be negative in the first round.
; CHECK-LABEL: @extends_by_promise(
; CHECK: sext i32 %a
; CHECK: getelementptr i8
; CHECK: loop:
define void @extends_by_promise(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add nsw i32 %i, %a
  %index = zext nneg i32 %sum to i64
  %at = getelementptr i16, ptr %p, i64 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What cancels in the formula is not computed before the loop.
; CHECK-LABEL: @cancelled_load(
; CHECK-NOT: load
; CHECK: loop:
; CHECK: %product.next
define void @cancelled_load(i64 %n, ptr %p, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i64, ptr %p
  %none = sub i64 %v, %v
  %sum = add i64 %none, %i
  %product = mul i64 %sum, %x
  call void (...) @use(i64 %product)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor is a phi of an inner loop.
; CHECK-LABEL: @cancelled_inner_phi(
; CHECK-NOT: %j
; CHECK: loop:
; CHECK: %product.next
define void @cancelled_inner_phi(i1 %c, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ %i, %loop ], [ %j, %inner ]
  br i1 %c, label %inner, label %latch
latch:
  %product = mul i64 %j, %x
  call void (...) @use(i64 %product)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; It belongs to the inner loop, where it does not change.
; CHECK-LABEL: @inner_product(
; CHECK-NOT: .next
; CHECK: ret void
define void @inner_product(i1 %c, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %product = mul i64 %i, %x
  call void (...) @use(i64 %product)
  br i1 %c, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; These are sums, invariant, unused, or a constant offset from an address that is reduced itself.
; CHECK-LABEL: @no_gain(
; CHECK-NOT: %sum.next
; CHECK-NOT: %fixed.next
; CHECK-NOT: %unused.next
; CHECK-NOT: %field.next
; CHECK: %at.next =
; CHECK-NOT: {{(sum|fixed|unused|field)\.next}}
; CHECK: ret void
define void @no_gain(i64 %n, ptr %p, i64 %x, i64 %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = add i64 %i, %x
  %fixed = mul i64 %x, %y
  %unused = mul i64 %i, %y
  %at = getelementptr i64, ptr %p, i64 %i
  %field = getelementptr i32, ptr %at, i64 1
  call void (...) @use(i64 %sum, i64 %fixed, ptr %field)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The step is no whole number of elements, or the elements have no size.
; CHECK-LABEL: @no_whole_step(
; CHECK-NOT: .next
; CHECK: ret void
define void @no_whole_step(<2 x ptr> %pair, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %odd = getelementptr <{ i8, i32 }>, ptr %p, i64 %i, i32 1
  %empty = getelementptr { i32, {} }, ptr %p, i64 %i, i32 1
  %lanes = getelementptr i8, <2 x ptr> %pair, i64 %i
  call void (...) @use(ptr %odd, ptr %empty, <2 x ptr> %lanes)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor has this one a size that is known.
; CHECK-LABEL: @scalable(
; CHECK-NOT: %vector.next
; CHECK: ret void
define void @scalable(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [64 x i8], ptr %p, i64 %i
  %vector = getelementptr [2 x <vscale x 4 x i32>], ptr %at, i32 0, i32 0
  call void (...) @use(ptr %vector)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A narrow step is used as it is only if it is one signed value.
; CHECK-LABEL: @wide_steps(
; CHECK-DAG: %unsigned.next = getelementptr i8, ptr %unsigned, i64
; CHECK-DAG: %doubled.next = getelementptr i8, ptr %doubled, i64
define void @wide_steps(i32 %a, i32 %b, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %zeros = zext i32 %a to i64
  %first = mul i64 %i, %zeros
  %unsigned = getelementptr i8, ptr %p, i64 %first
  %signs = sext i32 %b to i64
  %twice = shl i64 %signs, 1
  %second = mul i64 %i, %twice
  %doubled = getelementptr i8, ptr %p, i64 %second
  call void (...) @use(ptr %unsigned, ptr %doubled)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each sum takes a register, so six are enough.
; CHECK-LABEL: @many(
; CHECK: %by2 = mul
; CHECK: %by3.next
define void @many(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %by2 = mul i64 %i, 2
  %by3 = mul i64 %i, 3
  %by4 = mul i64 %i, 4
  %by5 = mul i64 %i, 5
  %by6 = mul i64 %i, 6
  %by7 = mul i64 %i, 7
  %by8 = mul i64 %i, 8
  call void (...) @use(i64 %by2, i64 %by3, i64 %by4, i64 %by5, i64 %by6, i64 %by7, i64 %by8)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; If %x is 0, %before is poison, but %last is not from the second round on.
; CHECK-LABEL: @lags_behind(
; CHECK-NOT: mul i32 %before
; CHECK: mul i32 %x, 7
; CHECK: %product = phi
define i32 @lags_behind(i32 %x) {
entry:
  %before = sub nuw i32 %x, 1
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %last = phi i32 [ %before, %entry ], [ %i, %loop ]
  %product = mul i32 %last, 7
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}
