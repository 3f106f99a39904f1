; RUN: miniopt -loop-idiom %s | %valid | FileCheck %s
target triple = "x86_64-pc-linux-gnu"
declare void @may_exit() memory(none)

; Any invariant byte will do.
; CHECK-LABEL: @fills_with_byte(
; CHECK: @llvm.memset{{.*}}i8 %h
define void @fills_with_byte(i8 %h, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %p, i64 %i
  store i8 %h, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each element gets another byte.
; CHECK-LABEL: @byte_changes(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @byte_changes(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %p, i64 %i
  %byte = trunc i64 %i to i8
  store i8 %byte, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Its bytes may differ.
; CHECK-LABEL: @word(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @word(i32 %a, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %a, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The bits do not fill the bytes.
; CHECK-LABEL: @odd_width(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @odd_width(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i16, ptr %p, i64 %i
  store i12 -1, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The later elements may not exist.
; CHECK-LABEL: @call_may_exit(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @call_may_exit(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  call void @may_exit()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The size is not known.
; CHECK-LABEL: @not_counted(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @not_counted(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  %square = mul i64 %i, %i
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %square, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The later rounds may never come.
; CHECK-LABEL: @inner_may_not_end(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @inner_may_not_end(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The other exit may come first.
; CHECK-LABEL: @early_exit(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @early_exit(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  br i1 %c, label %latch, label %end
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The same, where the first exit is counted.
; CHECK-LABEL: @counted_early_exit(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @counted_early_exit(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %more = icmp slt i64 %i, %n
  br i1 %more, label %latch, label %end
latch:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  br label %loop
end:
  ret void
}

; The address is no formula in the round.
; CHECK-LABEL: @scatters(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @scatters(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %square = mul i64 %i, %i
  %to = getelementptr i32, ptr %p, i64 %square
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Elements of no size are not next to each other.
; CHECK-LABEL: @no_size(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @no_size(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr {}, ptr %p, i64 %i
  store {} zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A call would not write each element at once.
; CHECK-LABEL: @atomic(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @atomic(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store atomic i32 0, ptr %to unordered, align 4
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An inner loop has an exit of its own.
; CHECK-LABEL: @inner_loop_leaves(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @inner_loop_leaves(i1 %c, i64 %n, ptr %p, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %on ]
  br i1 %c, label %on, label %end
on:
  %k = add nsw i64 %j, 1
  %again = icmp slt i64 %k, %x
  br i1 %again, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each store counts.
; CHECK-LABEL: @volatile(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @volatile(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store volatile i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The store belongs to the inner loop.
; CHECK-LABEL: @in_inner_loop(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @in_inner_loop(i64 %n, ptr %p, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i64 %i
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %inner ]
  store i32 0, ptr %to
  %k = add nsw i64 %j, 1
  %again = icmp slt i64 %k, %x
  br i1 %again, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; memset takes ordinary pointers.
; CHECK-LABEL: @other_space(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @other_space(ptr addrspace(1) %far, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr addrspace(1) %far, i64 %i
  store i32 0, ptr addrspace(1) %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The size is not known.
; CHECK-LABEL: @scalable(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @scalable(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store <vscale x 1 x i32> zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load would see zeros too early.
; CHECK-LABEL: @is_read(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @is_read(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Also where the store gives the memory a new type.
; CHECK-LABEL: @is_read_as_other_type(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @is_read_as_other_type(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %v = load float, ptr %from, !tbaa !4
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The two run in opposite directions.
; CHECK-LABEL: @copy_reverses(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @copy_reverses(ptr noalias %p, i64 %n, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %back = sub i64 %n, %i
  %from = getelementptr i32, ptr %q, i64 %back
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %v, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load would stay, and might read what the call has written.
; CHECK-LABEL: @copy_used_twice(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @copy_used_twice(ptr noalias %p, i64 %n, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %v, ptr %to
  %sum = add i32 %v, 1
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The copy must see that store.
; CHECK-LABEL: @source_is_written(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @source_is_written(ptr noalias %p, i64 %n, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %v, ptr %to
  store i32 1, ptr %q
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load reads no store, but the two may overlap.
; CHECK-LABEL: @copy_of_other_type(
; CHECK: @llvm.memmove
define void @copy_of_other_type(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %from, !tbaa !4
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %v, ptr %to, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The function forbids it.
; CHECK-LABEL: @no_builtins(
; CHECK-NOT: {{call.*, i1 false}}
; CHECK: store
define void @no_builtins(i64 %n, ptr %p) "no-builtins" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
