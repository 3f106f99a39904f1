; RUN: miniopt -loop-unroll %s | %valid | FileCheck %s
; Some intrinsics must not be copied, although neither their declarations nor their calls say so.
declare void @llvm.codeview.annotation(metadata)
declare void @llvm.set.loop.iterations.i32(i32)
declare i1 @llvm.loop.decrement.i32(i32)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare void @llvm.coro.end(ptr, i1, token)
declare void @own.loop.iterations.i32(i32)

; CHECK-LABEL: define void @annotation(
; CHECK: phi
define void @annotation() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.codeview.annotation(metadata !0)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @hardware_count(
; CHECK: phi
define void @hardware_count() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.set.loop.iterations.i32(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @hardware_step(
; CHECK: phi
define void @hardware_step() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %goes = call i1 @llvm.loop.decrement.i32(i32 1)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @no_intrinsic(
; CHECK-NOT: phi
define void @no_intrinsic() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @own.loop.iterations.i32(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @coroutine_start(
; CHECK: phi
define void @coroutine_start(ptr %p) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %p)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @coroutine_end(
; CHECK: phi
define void @coroutine_end(ptr %p) presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.coro.end(ptr %p, i1 false, token none)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @final_suspension(
; CHECK: phi
define void @final_suspension() presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %way = call i8 @llvm.coro.suspend(token none, i1 true)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @other_suspension(
; CHECK-NOT: phi
define void @other_suspension() presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{!"note"}
