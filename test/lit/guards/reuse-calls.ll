; RUN: miniopt -function-attrs -reuse-calls %s | %valid | FileCheck %s
; LLVM 14 marks a coroutine with a string.
; RUN: sed 's/presplitcoroutine {/"coroutine.presplit"="0" {/' %s | miniopt -function-attrs -reuse-calls | FileCheck %s
declare void @use(...)
declare i32 @personality(...)
@g = global i32 0
declare i32 @setjmp(ptr) returns_twice
declare i32 @outside(i32) memory(none)

define i32 @takes(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = add i32 %m, 1
  %next = add i32 %i, %v
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

define i32 @computes(i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = add i32 %m, 1
  %next = add i32 %i, %v
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

define i32 @together(i32 %m) convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = add i32 %m, 1
  %next = add i32 %i, %v
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; No write can change its result.
; CHECK-LABEL: @reads_nothing(
; CHECK: %v.known
define void @reads_nothing(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @computes(i32 %a)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor can it where the call is handed a pointer that it does not read.
; CHECK-LABEL: @takes_pointer(
; CHECK: %v.known
define void @takes_pointer(i32 %a, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @takes(i32 %a, ptr %p)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; It may wake up on another thread, where the address of errno is another.
; CHECK-LABEL: @coroutine(
; CHECK-NOT: .known
; CHECK: ret void
define void @coroutine(i32 %a, i64 %n) presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @computes(i32 %a)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; setjmp adds edges that are not seen.
; CHECK-LABEL: @returns_twice(
; CHECK-NOT: .known
; CHECK: ret void
define void @returns_twice(i32 %a, i64 %n, ptr %p) {
entry:
  %again = call i32 @setjmp(ptr %p)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @computes(i32 %a)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Other threads wait for this call.
; CHECK-LABEL: @convergent(
; CHECK-NOT: .known
; CHECK: ret void
define void @convergent(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @together(i32 %a)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; There is no result to keep.
; CHECK-LABEL: @unused(
; CHECK-NOT: .known
; CHECK: ret void
define void @unused(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @computes(i32 %a)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Its cost is not known.
; CHECK-LABEL: @declared(
; CHECK-NOT: .known
; CHECK: ret void
define void @declared(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @outside(i32 %a)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor is this one.
; CHECK-LABEL: @indirect(
; CHECK-NOT: .known
; CHECK: ret void
define void @indirect(i32 %a, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 %p(i32 %a) memory(none)
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An invoke ends its block.
; CHECK-LABEL: @invoked(
; CHECK-NOT: .known
; CHECK: ret void
define void @invoked(i32 %a, i64 %n) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %v = invoke i32 @computes(i32 %a) to label %latch unwind label %handler
handler:
  %thrown = landingpad i32 cleanup
  unreachable
latch:
  call void (...) @use(i32 %v)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The call is rewritten once, for its own loop.
; CHECK-LABEL: @inner_call(
; CHECK: br i1 %v.known
; CHECK-NOT: br i1 %v.known
; CHECK: ret void
define void @inner_call(i32 %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %v = call i32 @computes(i32 %a)
  call void (...) @use(i32 %v)
  br i1 %c, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each takes two registers, so four are enough.
; CHECK-LABEL: @many_calls(
; CHECK: %fourth.known
; CHECK-NOT: %fifth.known
; CHECK: ret void
define void @many_calls(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = call i32 @computes(i32 %a)
  call void (...) @use(i32 %first)
  %second = call i32 @computes(i32 %a)
  call void (...) @use(i32 %second)
  %third = call i32 @computes(i32 %a)
  call void (...) @use(i32 %third)
  %fourth = call i32 @computes(i32 %a)
  call void (...) @use(i32 %fourth)
  %fifth = call i32 @computes(i32 %a)
  call void (...) @use(i32 %fifth)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What a function learns of itself is not finished while it is worked on.
; CHECK-LABEL: @recursive(
; CHECK-NOT: .known
; CHECK: ret i32
define i32 @recursive(i32 %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @recursive(i32 %a, i64 %n) memory(none)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}
