; The lab's back ends have no bytes, so one is not copied by a load and a store.
; RUN: miniopt --subset=lab -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

; CHECK: call void @llvm.memcpy
define void @oneByte(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %q, i32 1, i1 false)
  ret void
}
