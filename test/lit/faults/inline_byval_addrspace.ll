; The copy of a byval argument is in the address space of the stack.
; RUN: miniopt -inline %s | %valid | FileCheck %s
; CHECK-LABEL: define void @f(
; CHECK-NEXT: [[COPY:%.*]] = alloca [4 x i32], {{.*}}addrspace(5)
; CHECK: call void @use(ptr addrspace(5) [[COPY]])
target datalayout = "e-p:64:64-p5:32:32-i64:64-A5"
target triple = "amdgcn-amd-amdhsa"
declare void @use(ptr addrspace(5))
define internal void @g(ptr addrspace(5) byval([4 x i32]) %p) { 
  call void @use(ptr addrspace(5) %p)
  ret void }
define void @f(ptr addrspace(5) %q) { 
  call void @g(ptr addrspace(5) byval([4 x i32]) %q)
  ret void }
