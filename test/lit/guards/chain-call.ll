; LLVM wants `unreachable` right after a chain call, but not after other intrinsics.
; RUN: miniopt -mergereturn %s | %valid | FileCheck %s
target triple = "amdgcn-amd-amdpal"
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32 immarg, ...)
declare void @llvm.trap()

; CHECK: call {{.*}}@llvm.amdgcn.cs.chain
; CHECK-NEXT: unreachable
; CHECK: call void @llvm.trap()
; CHECK-NEXT: br label %never
define amdgpu_cs_chain void @shader(i32 inreg %which, ptr inreg %next) {
  switch i32 %which, label %chain [ i32 1, label %trap
                                    i32 2, label %nothing ]
chain:
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 -1, i32 inreg 1, i32 1, i32 0)
  unreachable
trap:
  call void @llvm.trap()
  unreachable
nothing:
  unreachable
}
