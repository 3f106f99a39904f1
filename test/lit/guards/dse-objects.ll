; RUN: miniopt -dse %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @keep(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; Unlike a slot, it outlives the function.
; CHECK-LABEL: @returned(
; CHECK: store i32 1
define ptr @returned() {
  %cell = call ptr @malloc(i64 4)
  store i32 1, ptr %cell
  ret ptr %cell
}

; CHECK-LABEL: @markerOnSecondHalf(
; CHECK: store i32 1
define i32 @markerOnSecondHalf() {
  %slot = alloca [2 x i32]
  %second = getelementptr i8, ptr %slot, i64 4
  store i32 1, ptr %slot
  call void @llvm.lifetime.end.p0(i64 4, ptr %second)
  %first = load i32, ptr %slot
  ret i32 %first
}

; The sum may be null, and then nothing is freed.
; CHECK-LABEL: @freedAtAnIndex(
; CHECK: store i32 1
define void @freedAtAnIndex(ptr %p, i64 %i) {
  %other = getelementptr i8, ptr %p, i64 %i
  store i32 1, ptr %p
  call void @free(ptr %other)
  ret void
}

; Slots that have gone take no room among those that are followed from a return.
; CHECK-LABEL: @afterUnusedSlots(
; CHECK-NOT: store
define void @afterUnusedSlots() {
  %unused1 = alloca i32
  %unused2 = alloca i32
  %unused3 = alloca i32
  %unused4 = alloca i32
  %unused5 = alloca i32
  %unused6 = alloca i32
  %unused7 = alloca i32
  %unused8 = alloca i32
  %unused9 = alloca i32
  %unused10 = alloca i32
  %unused11 = alloca i32
  %unused12 = alloca i32
  %slot = alloca i32
  call void @keep(ptr %slot)
  store i32 1, ptr %slot
  ret void
}
