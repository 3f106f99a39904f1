; RUN: miniopt -memcpyopt %s | %valid | FileCheck %s
; A module with its own memset gets no new call of it.
; RUN: sed 's/^;OWN//' %s | miniopt -memcpyopt | FileCheck %s --check-prefix=OWN-MEMSET
target triple = "x86_64-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
;OWN define void @memset(ptr %p, i32 %n) { ret void }

; CHECK-LABEL: @chain
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 32
; CHECK-LABEL: @mayOverlap
; CHECK: @llvm.memmove.p0.p0.i64(ptr %b, ptr %a, i64 32
; CHECK-LABEL: @sourceChanged
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 32
define void @chain(ptr noalias %a, ptr noalias %b) {
  %t = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 32, i1 false)
  ret void
}
define void @mayOverlap(ptr %a, ptr %b) {
  %t = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 32, i1 false)
  ret void
}
define void @sourceChanged(ptr noalias %a, ptr noalias %b) {
  %t = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %a, i64 32, i1 false)
  store i8 0, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %t, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: @zeros
; CHECK-NEXT: @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 16
; OWN-MEMSET-NOT: llvm.memset
define void @zeros(ptr %p) {
  store i32 0, ptr %p
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %p1
  %p2 = getelementptr i32, ptr %p, i64 2
  store i32 0, ptr %p2
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 0, ptr %p3
  ret void
}
