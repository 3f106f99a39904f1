; Before LLVM 22, a load breaks a promise not to read even if its result is not used.
; RUN: miniopt -licm --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: miniopt -licm --llvm-version=22 %s | %valid | FileCheck %s --check-prefixes=CHECK,NEW
@g = global i32 0
declare void @use(i32) memory(inaccessiblemem: write) nounwind willreturn

; CHECK-LABEL: @stored_after(
; OLD: rare:
; OLD-NEXT: load
; NEW-NEXT: entry:
; NEW-NEXT: load
define void @stored_after(ptr writeonly %p, i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr %p
  call void @use(i32 %old)
  br label %latch
latch:
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @stored_before(
; CHECK-NOT: load
; CHECK: end:
; CHECK-NEXT: store
define void @stored_before(ptr writeonly %p, i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr %p
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr %p
  call void @use(i32 %old)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @always_loaded(
; CHECK-NEXT: entry:
; CHECK-NEXT: load
define void @always_loaded(ptr %p, i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %p
  call void @use(i32 %old)
  br i1 %c, label %rare, label %latch
rare:
  store i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @global_not_to_be_read(
; CHECK: rare:
; CHECK-NEXT: load
define void @global_not_to_be_read(i1 %c, i32 %n) memory(write) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr @g
  call void @use(i32 %old)
  store i32 %i, ptr @g
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @global(
; CHECK-NEXT: entry:
; CHECK-NEXT: load
define void @global(i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr @g
  call void @use(i32 %old)
  store i32 %i, ptr @g
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @slot(
; CHECK-NEXT: entry:
; CHECK-NEXT: alloca
; CHECK-NEXT: load
define void @slot(i1 %c, i32 %n) memory(write) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr %slot
  call void @use(i32 %old)
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @copy_not_to_be_read(
; CHECK: rare:
; CHECK-NEXT: load
define void @copy_not_to_be_read(ptr byval(i32) align 4 writeonly %p, i1 %c, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %rare, label %latch
rare:
  %old = load i32, ptr %p
  call void @use(i32 %old)
  store i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
