; The type of a store says nothing about the bytes that a copy passes through the same slot.
; RUN: miniopt -sroa --check %s | %valid | FileCheck %s
; RUN: miniopt -sroa %s -o %t.ll
; RUN: miniopt --run %t.ll
; RUN: miniopt -sroa --explain %s -o %t.explained.ll
; RUN: diff %t.ll %t.explained.ll
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; CHECK-LABEL: @storedFirst(
; CHECK: load <8 x i8>, ptr %from
define void @storedFirst(ptr %from, ptr %to, i64 %x, i1 %c) {
  %slot = alloca i64
  store i64 %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @storedOnOnePath(
; CHECK: phi <8 x i8>
define void @storedOnOnePath(ptr %from, ptr %to, double %x, i1 %c) {
  %slot = alloca double
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  br i1 %c, label %then, label %join
then:
  store double %x, ptr %slot
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @overwritten(
; CHECK: store i64 %x, ptr %to
define void @overwritten(ptr %from, ptr %to, i64 %x, i1 %c) {
  %slot = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  br i1 %c, label %then, label %join
then:
  store i64 %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  br label %join
join:
  ret void
}

; CHECK-LABEL: @loaded(
; CHECK: load i64, ptr %from
define void @loaded(ptr %from, ptr %to, i64 %x, i1 %c) {
  %slot = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %v = load i64, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @oneByte(
; CHECK: load i8, ptr %from
define void @oneByte(ptr %from, ptr %to, i8 %x, i1 %c) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 1, i1 false)
  ret void
}

; CHECK-LABEL: @pointer(
; CHECK-NEXT: alloca ptr
define void @pointer(ptr %from, ptr %to, ptr %x, i1 %c) {
  %slot = alloca ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  br i1 %c, label %then, label %join
then:
  store ptr %x, ptr %slot
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @member(
; CHECK: load i64, ptr %from
define void @member(ptr %from, ptr %to, i64 %x) {
  %slot = alloca { i64, i64 }
  store i64 %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @twoMembers(
; CHECK: load <8 x i8>, ptr %from
define void @twoMembers(ptr %from, ptr %to, i64 %x) {
  %slot = alloca [4 x i32]
  store i64 %x, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 16, i1 false)
  ret void
}

@half = global [2 x i32] [i32 7, i32 0]
@copy = global [2 x i32] zeroinitializer

define i32 @main() {
  %overflow = add nsw i32 2147483647, 1
  store i32 %overflow, ptr getelementptr (i8, ptr @half, i64 4)
  call void @storedFirst(ptr @half, ptr @copy, i64 0, i1 false)
  %first = load i32, ptr @copy
  %same = icmp eq i32 %first, 7
  br i1 %same, label %right, label %wrong
right:
  ret i32 0
wrong:
  ret i32 1
}
