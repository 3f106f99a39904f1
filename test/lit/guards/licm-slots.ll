; A store that only some rounds make stays where it is, unless nothing could notice one after the loop.
; RUN: miniopt -licm %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@shared = global ptr null
declare void @llvm.lifetime.start.p0(ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare ptr @unknown(ptr captures(none)) memory(none) nounwind willreturn

; CHECK-LABEL: @private(
; CHECK: write:
; CHECK-NEXT: br
define void @private(i1 %c, i32 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %slot
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, %old
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @escaped(
; CHECK: write:
; CHECK-NEXT: store
define void @escaped(i1 %c, i32 %n) {
entry:
  %slot = alloca i32
  store ptr %slot, ptr @shared
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %slot
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, %old
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @freed(
; CHECK: write:
; CHECK-NEXT: store
define void @freed(i1 %c, i32 %n) {
entry:
  %top = call ptr @llvm.stacksave.p0()
  %slot = alloca i32
  call void @llvm.stackrestore.p0(ptr %top)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %slot
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, %old
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @may_have_other_names(
; CHECK: write:
; CHECK-NEXT: store
define void @may_have_other_names(i1 %c, i32 %n) {
entry:
  %slot = alloca i32
  %other = call ptr @unknown(ptr %slot)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %slot
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, %old
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The byte that one outer round reads belongs to the element of the next.
; CHECK-LABEL: @moving_element(
; CHECK: write:
; CHECK-NEXT: store
define void @moving_element(i1 %c, i32 %n) {
entry:
  %slot = alloca [8 x i32]
  br label %outer
outer:
  %k = phi i64 [ 0, %entry ], [ %k.next, %after ]
  %element = getelementptr inbounds i32, ptr %slot, i64 %k
  br label %loop
loop:
  %i = phi i32 [ 0, %outer ], [ %next, %latch ]
  %old = load i32, ptr %element
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %element
  br label %latch
latch:
  %next = add i32 %i, %old
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %after
after:
  %beyond = getelementptr inbounds i8, ptr %element, i64 4
  %byte = load i8, ptr %beyond
  %k.next = zext i8 %byte to i64
  %again = icmp ult i8 %byte, 7
  br i1 %again, label %outer, label %end
end:
  ret void
}

; No load is added where the slot may be dead.
; CHECK-LABEL: @not_loaded_early(
; CHECK-NOT: load i32
; CHECK: write:
; CHECK-NEXT: load i32
define void @not_loaded_early(i1 %alive, i32 %n) {
entry:
  %slot = alloca i32
  br i1 %alive, label %start, label %loop
start:
  call void @llvm.lifetime.start.p0(ptr %slot)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 0, %start ], [ %next, %latch ]
  br i1 %alive, label %write, label %latch
write:
  %old = load i32, ptr %slot
  %new = add i32 %old, %i
  store i32 %new, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
