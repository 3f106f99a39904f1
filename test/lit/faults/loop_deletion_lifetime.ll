; RUN: miniopt -loop-deletion %s | %valid | FileCheck %s
; RUN: miniopt -loop-deletion %s | %status 1 lli
; The loop's last round starts a lifetime that goes on after it. Without that, %x would share a slot with %y.
; CHECK: loop:
; CHECK: call void @llvm.lifetime.start.p0(ptr %x)
; CHECK: exit:
target triple = "x86_64-pc-linux-gnu"
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
define i32 @both(ptr %x, ptr %y) noinline {
  store volatile i32 1, ptr %x
  store volatile i32 2, ptr %y
  %r = load volatile i32, ptr %x
  ret i32 %r
}
define i32 @f(i32 %n) noinline {
entry:
  %x = alloca [8 x i32]
  %y = alloca [8 x i32]
  call void @llvm.lifetime.start.p0(ptr %x)
  %a = call i32 @both(ptr %x, ptr %x)
  call void @llvm.lifetime.end.p0(ptr %x)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @llvm.lifetime.start.p0(ptr %x)
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %latch
latch:
  call void @llvm.lifetime.end.p0(ptr %x)
  %next = add i32 %i, 1
  br label %loop
exit:
  call void @llvm.lifetime.start.p0(ptr %y)
  %r = call i32 @both(ptr %x, ptr %y)
  call void @llvm.lifetime.end.p0(ptr %y)
  call void @llvm.lifetime.end.p0(ptr %x)
  ret i32 %r
}
define i32 @main() {
  %r = call i32 @f(i32 3)
  ret i32 %r
}
