; No phi may come between these intrinsics and the slot or function that they are given.
; RUN: miniopt -lcssa %s | %valid | FileCheck %s --check-prefixes=CHECK,LCSSA
; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s
declare void @llvm.gcroot(ptr, ptr)
declare void @llvm.stackprotector(ptr, ptr)
declare void @nested(i32)

; LCSSA: %guard.lcssa = phi
; CHECK: call void @llvm.gcroot(ptr %first, ptr null)
; CHECK: call void @llvm.stackprotector(ptr %guard{{.*}}, ptr %first)
define void @f(ptr %p, i32 %n) gc "shadow-stack" {
entry:
  %slot = alloca ptr
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %first = getelementptr i8, ptr %slot, i64 0
  %guard = load ptr, ptr %p
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @nested(i32 %i)
  %next = add i32 %i, 1
  br label %header
exit:
  call void @llvm.gcroot(ptr %first, ptr null)
  call void @llvm.stackprotector(ptr %guard, ptr %first)
  ret void
}
