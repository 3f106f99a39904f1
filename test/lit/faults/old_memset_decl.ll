; The five-argument memset has the name. LLVM takes the new one by another suffix for the same intrinsic.
; RUN: miniopt -instcombine %s -o %t
; RUN: %valid14 < %t | opt-14 -S | FileCheck %s
; RUN: %valid < %t | opt -S | FileCheck %s
; CHECK: call void @llvm.memset.p0{{(i8)?}}.i32({{.*}} %p, i8 0, i32 %n, i1 false)
target datalayout = "e-p:32:32"
declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i32, i1)
declare i8* @memset(i8*, i32, i32)
define void @f(i8* %p, i32 %n) {
  call i8* @memset(i8* %p, i32 0, i32 %n)
  ret void
}
