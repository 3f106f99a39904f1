; No phi may come into the casts that lead from a slot to an intrinsic that must see it.
; RUN: miniopt -lcssa %s | %valid | FileCheck %s
; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s
; RUN: miniopt -jump-threading %s | %valid | FileCheck %s --check-prefixes=CHECK,THREAD
; RUN: miniopt -reg2mem %s | %valid
declare void @llvm.stackprotector(ptr, ptr)
declare void @use(i32)

; CHECK-LABEL: @after_loop(
; CHECK: %same = getelementptr i8, ptr %first, i64 0
define void @after_loop(ptr %guard, i32 %n) {
entry:
  %slot = alloca ptr
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %first = getelementptr i8, ptr %slot, i64 0
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  call void @use(i32 %i)
  %next = add i32 %i, 1
  br label %header
exit:
  %same = getelementptr i8, ptr %first, i64 0
  %far = addrspacecast ptr %same to ptr addrspace(1)
  %near = addrspacecast ptr addrspace(1) %far to ptr
  %last = bitcast ptr %near to ptr
  call void @llvm.stackprotector(ptr %guard, ptr %last)
  ret void
}

; CHECK-LABEL: @after_branch(
; CHECK: call void @llvm.stackprotector(ptr %guard, ptr %first)
define void @after_branch(ptr %guard, i1 %a, i1 %b) {
entry:
  %slot = alloca ptr
  br i1 %a, label %left, label %test
left:
  call void @use(i32 1)
  br label %test
test:
  %known = phi i1 [ true, %left ], [ %b, %entry ]
  %first = getelementptr i8, ptr %slot, i64 0
  br i1 %known, label %yes, label %no
yes:
  call void @llvm.stackprotector(ptr %guard, ptr %first)
  ret void
no:
  ret void
}

; The call is copied together with its cast.
; THREAD-LABEL: @before_branch(
; THREAD: call void @llvm.stackprotector(ptr %guard, ptr %first.thread)
define void @before_branch(ptr %guard, i1 %a, i1 %b) {
entry:
  %slot = alloca ptr
  br i1 %a, label %left, label %test
left:
  call void @use(i32 1)
  br label %test
test:
  %known = phi i1 [ true, %left ], [ %b, %entry ]
  %first = getelementptr i8, ptr %slot, i64 0
  call void @llvm.stackprotector(ptr %guard, ptr %first)
  br i1 %known, label %yes, label %no
yes:
  call void @use(i32 2)
  ret void
no:
  ret void
}

; The search along the casts must end.
; CHECK-LABEL: @circle(
define void @circle() {
  ret void
one:
  %first = getelementptr i8, ptr %second, i64 0
  br label %two
two:
  %second = getelementptr i8, ptr %first, i64 0
  br label %one
}
