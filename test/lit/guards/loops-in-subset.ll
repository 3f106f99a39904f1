; RUN: miniopt --subset=lab -indvars %s | %valid | FileCheck %s
; RUN: miniopt --subset=lab -loop-reduce %s | %valid | FileCheck %s --check-prefix=REDUCE
; RUN: miniopt --subset=lab -loop-unroll %s | %valid | not grep -E 'unreachable|freeze|\.unrolled'
; RUN: miniopt --subset=lab -simple-loop-unswitch %s | %valid | not grep freeze
; RUN: miniopt --subset=lab -loop-idiom %s | %valid | FileCheck %s --check-prefix=IDIOM
; No loop pass may write an instruction or a type that the lab's back end does not know.
target triple = "x86_64-pc-linux-gnu"
declare void @use(...)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

; Sums and products are allowed.
; CHECK-LABEL: @plain(
; CHECK: ret i32 %{{[0-9]+}}
define i32 @plain(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; The bound may have been passed.
; CHECK-LABEL: @needs_select(
; CHECK: ret i32 %i
define i32 @needs_select(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; The distance must be divided.
; CHECK-LABEL: @needs_udiv(
; CHECK: ret i32 %i
define i32 @needs_udiv(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 2
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; A sum of counters halves a product.
; CHECK-LABEL: @needs_shift(
; CHECK: ret i32 %total
define i32 @needs_shift(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %total = add i32 %sum, %i
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %total
}

; The bound is narrower than the count.
; CHECK-LABEL: @bound_needs_extension(
; CHECK: ret i32 %i
define i32 @bound_needs_extension(i8 %h) {
entry:
  %bound = sext i8 %h to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; The value is narrower than the count.
; CHECK-LABEL: @count_needs_truncation(
; CHECK: ret i8 %byte
define i8 @count_needs_truncation(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %byte = trunc i32 %i to i8
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i8 %byte
}

; An offset in bytes needs a wider type.
; CHECK-LABEL: @address(
; CHECK: ret ptr %at
define ptr @address(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret ptr %at
}

; So does a wide counter.
; CHECK-LABEL: @index(
; CHECK: %i = phi i32
define void @index(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The call may end the program first, and the condition cannot be frozen.
; CHECK-LABEL: @invariant_branch(
; CHECK: br i1 %c
define void @invariant_branch(i1 %c, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void (...) @use()
  br i1 %c, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; After the last round nothing may stand for what is never reached.
; CHECK-LABEL: @test_on_top(
; CHECK: ret void
define void @test_on_top(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %m, %entry ], [ %next, %body ]
  %bound = add nsw i32 %m, 2
  %few = icmp slt i32 %i, %bound
  br i1 %few, label %body, label %end
body:
  call void (...) @use(i32 %i)
  %next = add nsw i32 %i, 1
  br label %loop
end:
  ret void
}

; The input knows memset, but its arguments need more.
; IDIOM-LABEL: @fills(
; IDIOM: store i32 0
define void @fills(i32 %m, ptr %p, ptr %q) {
entry:
  call void @llvm.memset.p0.i32(ptr %q, i8 0, i32 4, i1 false)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  store i32 0, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The step is a sum, which only an i64 holds.
; REDUCE-LABEL: @step_needs_wide_type(
; REDUCE-NOT: i64
; REDUCE: ret void
define void @step_needs_wide_type(i32 %a, i32 %b, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add nsw i32 %a, %b
  %index = mul nsw i32 %i, %sum
  %at = getelementptr i32, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor does an i32 hold this one.
; REDUCE-LABEL: @step_is_huge(
; REDUCE-NOT: .next
; REDUCE: ret void
define void @step_is_huge(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [4294967296 x i32], ptr %p, i32 %i, i32 0
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The step is narrower than the product.
; REDUCE-LABEL: @step_needs_extension(
; REDUCE-NOT: .next
; REDUCE: ret void
define void @step_needs_extension(i8 %h, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = sext i8 %h to i32
  %product = mul i32 %i, %step
  call void (...) @use(i32 %product)
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The first index may wrap, and its formula needs an i64.
; REDUCE-LABEL: @start_needs_wide_type(
; REDUCE-NOT: .next
; REDUCE: ret void
define void @start_needs_wide_type(i32 %a, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %index = add nsw i32 %i, %a
  %at = getelementptr i32, ptr %p, i32 %index
  call void (...) @use(ptr %at)
  %next = add nsw i32 %i, -1
  %more = icmp ne i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}
