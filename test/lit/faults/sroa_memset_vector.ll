; RUN: miniopt -sroa %s | %valid | opt -S | FileCheck %s
; RUN: miniopt -sroa -mtriple=powerpc64-linux-gnu %s | %valid | opt -S | FileCheck %s
; A fill gives the same vector in any byte order.
; CHECK: ret <4 x i32> splat (i32 -1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define <4 x i32> @f() {
  %m = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %m, i8 -1, i64 16, i1 false)
  %v = load <4 x i32>, ptr %m
  ret <4 x i32> %v
}
