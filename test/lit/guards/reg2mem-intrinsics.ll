; LLVM demands that some intrinsics see a slot or a function through casts alone.
; RUN: miniopt -reg2mem %s | %valid | FileCheck %s
declare void @llvm.gcroot(ptr, ptr)
declare void @llvm.stackprotector(ptr, ptr)
declare void @llvm.init.trampoline(ptr, ptr, ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @nested(ptr nest)

; CHECK-LABEL: @late_slot(
; CHECK: call void @llvm.gcroot(ptr %slot, ptr null)
define void @late_slot() gc "shadow-stack" {
  br label %allocate
allocate:
  %slot = alloca ptr
  br label %next
next:
  call void @llvm.gcroot(ptr %slot, ptr null)
  ret void
}

; CHECK-LABEL: @steps(
; CHECK: %near = addrspacecast ptr addrspace(1) %far to ptr
; CHECK: call void @llvm.stackprotector(ptr %guard, ptr %near)
define void @steps(ptr %guard) {
  %slot = alloca ptr
  %first = getelementptr i8, ptr %slot, i64 0
  br label %out
out:
  %far = addrspacecast ptr %first to ptr addrspace(1)
  br label %back
back:
  %near = addrspacecast ptr addrspace(1) %far to ptr
  br label %next
next:
  call void @llvm.stackprotector(ptr %guard, ptr %near)
  ret void
}

; A pointer into an unknown object goes through a slot as usual.
; CHECK-LABEL: @function(
; CHECK: call void @llvm.init.trampoline(ptr %inside.reload, ptr %code, ptr null)
define void @function(ptr %buffer) {
  %inside = getelementptr i8, ptr %buffer, i64 16
  %code = bitcast ptr @nested to ptr
  br label %next
next:
  call void @llvm.init.trampoline(ptr %inside, ptr %code, ptr null)
  ret void
}

; CHECK-LABEL: @builtin(
; CHECK: call void @llvm.memset.p0.i64(ptr %half.reload,
define void @builtin() {
  %slot = alloca i64
  %half = getelementptr i8, ptr %slot, i64 4
  br label %next
next:
  call void @llvm.memset.p0.i64(ptr %half, i8 0, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @circle(
; CHECK: call void @llvm.init.trampoline(ptr %self, ptr @nested, ptr null)
define void @circle() {
  ret void
unreached:
  %self = getelementptr i8, ptr %self, i64 1
  call void @llvm.init.trampoline(ptr %self, ptr @nested, ptr null)
  ret void
}
