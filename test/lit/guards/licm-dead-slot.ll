; RUN: miniopt -licm %s | %valid | FileCheck %s
declare void @llvm.lifetime.start.p0(ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare void @may_exit() memory(none)

; Loading from a dead slot gives poison, and storing to it is undefined.
; CHECK-LABEL: @only_loaded(
; CHECK: write:
; CHECK-NEXT: store
; CHECK: end:
; CHECK-NEXT: ret
define void @only_loaded(i1 %alive, i32 %n) {
entry:
  %slot = alloca i32
  br i1 %alive, label %start, label %loop
start:
  call void @llvm.lifetime.start.p0(ptr %slot)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 0, %start ], [ %next, %latch ]
  %old = load i32, ptr %slot
  br i1 %alive, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A store before every exit shows that the slot is alive.
; CHECK-LABEL: @always_stored(
; CHECK-NOT: store
; CHECK: end:
; CHECK-NEXT: store
define void @always_stored(i32 %n) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %slot
  call void @may_exit()
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor is a load added where the slot may have been given back.
; CHECK-LABEL: @never_touched(
; CHECK-NOT: load
; CHECK: write:
; CHECK-NEXT: load
define void @never_touched(i1 %alive, i32 %n) {
entry:
  %top = call ptr @llvm.stacksave.p0()
  br label %make
make:
  %slot = alloca i32
  br i1 %alive, label %loop, label %free
free:
  call void @llvm.stackrestore.p0(ptr %top)
  br label %loop
loop:
  %i = phi i32 [ 0, %make ], [ 0, %free ], [ %next, %latch ]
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
