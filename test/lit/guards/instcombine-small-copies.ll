; Which copies and fills stay calls.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @use(ptr, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @oddSizes(
; CHECK-NEXT: @llvm.memset.p0.i64(ptr %p, i8 1, i64 16,
; CHECK-NEXT: @llvm.memset.p0.i64(ptr %q, i8 1, i64 3,
define void @oddSizes(ptr %p, ptr %q) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 16, i1 false)
  call void @llvm.memset.p0.i64(ptr %q, i8 1, i64 3, i1 false)
  ret void
}

; A device need not give back what was stored.
; CHECK-LABEL: @afterVolatileStore(
; CHECK: call void @llvm.memcpy
define void @afterVolatileStore(ptr %p, ptr %q, i32 %x) {
  store volatile i32 %x, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @notWholeBytes(
; CHECK: call void @llvm.memcpy
define void @notWholeBytes(ptr %p, ptr %q, i31 %x) {
  store i31 %x, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @betweenSlots(
; CHECK: call void @llvm.memcpy
define void @betweenSlots(i32 %x) {
  %from = alloca i32
  %to = alloca i32
  store i32 %x, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 4, i1 false)
  call void @use(ptr %from, ptr %to)
  ret void
}

; The search for the store ends at a load, which does not show that the bytes are one value.
; CHECK-LABEL: @searchEndsAtLoad(
; CHECK: call void @llvm.memcpy
define i32 @searchEndsAtLoad(ptr %p, ptr %q, i32 %x) {
  %v0 = load i32, ptr %q
  %v1 = sdiv i32 %x, %v0
  %v2 = sdiv i32 %x, %v1
  %v3 = sdiv i32 %x, %v2
  %v4 = sdiv i32 %x, %v3
  %v5 = sdiv i32 %x, %v4
  %v6 = sdiv i32 %x, %v5
  %v7 = sdiv i32 %x, %v6
  %v8 = sdiv i32 %x, %v7
  %v9 = sdiv i32 %x, %v8
  %v10 = sdiv i32 %x, %v9
  %v11 = sdiv i32 %x, %v10
  %v12 = sdiv i32 %x, %v11
  %v13 = sdiv i32 %x, %v12
  %v14 = sdiv i32 %x, %v13
  %v15 = sdiv i32 %x, %v14
  %v16 = sdiv i32 %x, %v15
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret i32 %v16
}
