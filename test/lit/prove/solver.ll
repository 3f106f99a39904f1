; What only the solver can decide: proofs, and differences on inputs that are too rare to be tried.
; The sanitizers triple its time, nearly all of which is the solver's.
; REQUIRES: unsanitized
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s
@count = global i32 0
@table = global [100 x i32] zeroinitializer
declare void @unknown()
declare i32 @pure(i32) memory(none) nounwind willreturn
declare ptr @malloc(i64)
declare void @free(ptr)

; CHECK: @src_shift: proved{{$}}
define i32 @src_shift(i32 %x) {
  %r = mul nsw i32 %x, 8
  ret i32 %r
}
define i32 @tgt_shift(i32 %x) {
  %r = shl i32 %x, 3
  ret i32 %r
}

; CHECK: @src_rare: wrong: for %x = 901618335 it returns false, not true
define i1 @src_rare(i32 %x) {
  %product = mul i32 %x, 77771
  %r = icmp eq i32 %product, 123456789
  ret i1 %r
}
define i1 @tgt_rare(i32 %x) {
  ret i1 false
}

; CHECK: @src_rare_memory: wrong
define void @src_rare_memory(ptr %p) {
  %x = load i32, ptr %p
  %product = mul i32 %x, 77771
  %hit = icmp eq i32 %product, 123456789
  %r = zext i1 %hit to i32
  store i32 %r, ptr @count
  ret void
}
define void @tgt_rare_memory(ptr %p) {
  store i32 0, ptr @count
  ret void
}

; CHECK: @src_negate: proved{{$}}
define i1 @src_negate(float %x) {
  %negated = fneg float %x
  %r = fcmp olt float %negated, 0.0
  ret i1 %r
}
define i1 @tgt_negate(float %x) {
  %r = fcmp ogt float %x, 0.0
  ret i1 %r
}

; The callee cannot reach the local, and two pure calls are one.
; CHECK: @src_calls: proved{{$}}
define i32 @src_calls(i32 %x) {
  %pair = alloca [2 x i32]
  %first = call i32 @pure(i32 %x)
  store i32 %first, ptr %pair
  call void @unknown()
  %kept = load i32, ptr %pair
  %second = call i32 @pure(i32 %x)
  %r = add i32 %kept, %second
  ret i32 %r
}
define i32 @tgt_calls(i32 %x) {
  %first = call i32 @pure(i32 %x)
  call void @unknown()
  %r = add i32 %first, %first
  ret i32 %r
}

; CHECK: @src_heap: proved{{$}}
define i32 @src_heap(i32 %x) {
  %cell = call ptr @malloc(i64 4)
  store i32 %x, ptr %cell
  %r = load i32, ptr %cell
  call void @free(ptr %cell)
  ret i32 %r
}
define i32 @tgt_heap(i32 %x) {
  ret i32 %x
}

; CHECK: @src_inlined: proved{{$}}
define i32 @bump(i32 %by) {
  %old = load i32, ptr @count
  %new = add i32 %old, %by
  store i32 %new, ptr @count
  ret i32 %old
}
define i32 @src_inlined() {
  %r = call i32 @bump(i32 1)
  ret i32 %r
}
define i32 @tgt_inlined() {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret i32 %old
}

; A counter in memory becomes a phi, and a load leaves the loop.
; CHECK: @src_loop: proved{{$}}
define void @src_loop(i32 %n) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %loop
loop:
  %i = load i32, ptr %slot
  %value = load i32, ptr @count
  %place = getelementptr [100 x i32], ptr @table, i32 0, i32 %i
  store i32 %value, ptr %place
  %next = add i32 %i, 1
  store i32 %next, ptr %slot
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @tgt_loop(i32 %n) {
entry:
  %value = load i32, ptr @count
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr [100 x i32], ptr @table, i32 0, i32 %i
  store i32 %value, ptr %place
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; They part only after 2^40 rounds, which no test reaches. Induction must not prove it.
; CHECK: @src_late: proved up to 8 rounds
define i64 @src_late(i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %total, %loop ]
  %total = add i64 %sum, %i
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i64 %total
}
define i64 @tgt_late(i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %total, %loop ]
  %low = and i64 %i, 1099511627775
  %total = add i64 %sum, %low
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i64 %total
}

; CHECK: @src_space: unsupported: {{.*}}another address space
define i32 @src_space(ptr addrspace(1) %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}
define i32 @tgt_space(ptr addrspace(1) %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}
