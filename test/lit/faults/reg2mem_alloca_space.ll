; RUN: miniopt -reg2mem %s | %valid | FileCheck %s
; A new slot is in the address space that the layout gives the stack.
; CHECK: %y.slot = alloca i32, addrspace(5)
; CHECK: load i32, i32 addrspace(5)* %y.slot
target datalayout = "e-A5"
target triple = "amdgcn-amd-amdhsa"
define i32 @f(i32 %x) {
a:
  br label %b
b:
  %y = add i32 %x, 1
  br label %c
c:
  ret i32 %y
}
