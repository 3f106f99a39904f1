; A copy keeps poison in its own bytes, so the pieces that stand in for it must too.
; RUN: miniopt -sroa --check %s | %valid | FileCheck %s
; RUN: miniopt -passes='sroa<byte-vectors>' --check %s | %valid | FileCheck %s --check-prefix=VECTORS
; RUN: sed s/x86_64/msp430/ %s | miniopt -passes='sroa<byte-vectors>' | FileCheck %s --check-prefix=SCALAR
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @narrowAndWideLoad(
; CHECK-NOT: load i64
; CHECK-COUNT-2: load i32
define i64 @narrowAndWideLoad(ptr %from, i1 %c) {
  %slot = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  br i1 %c, label %wide, label %narrow
wide:
  %both = load i64, ptr %slot
  ret i64 %both
narrow:
  %first = load i32, ptr %slot
  %result = zext i32 %first to i64
  ret i64 %result
}

; CHECK-LABEL: @twoMembers(
; CHECK-NEXT: alloca
; VECTORS-LABEL: @twoMembers(
; VECTORS-NEXT: load <8 x i8>
; SCALAR-LABEL: @twoMembers(
; SCALAR-NEXT: alloca
define void @twoMembers(ptr %from, ptr %to) {
  %slot = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; A slot's type does not say what is copied into it.
; CHECK-LABEL: @declaredAsOne(
; CHECK-NEXT: alloca
; VECTORS-LABEL: @declaredAsOne(
; VECTORS-NEXT: load <8 x i8>
define void @declaredAsOne(ptr %from, ptr %to) {
  %slot = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @oddSize(
; CHECK-NEXT: alloca
; VECTORS-LABEL: @oddSize(
; VECTORS-NEXT: alloca
define void @oddSize(ptr %from, ptr %to) {
  %slot = alloca [3 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 3, i1 false)
  ret void
}

; CHECK-LABEL: @large(
; CHECK-NEXT: alloca
; VECTORS-LABEL: @large(
; VECTORS-NEXT: alloca
define void @large(ptr %from, ptr %to) {
  %slot = alloca [16 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @oneByte(
; CHECK-NEXT: load i8
define void @oneByte(ptr %from, ptr %to) {
  %slot = alloca [1 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 1, i1 false)
  ret void
}

; CHECK-LABEL: @pointerAndPart(
; CHECK-NEXT: alloca
; CHECK-NOT: inttoptr
define ptr @pointerAndPart(ptr %from, ptr %to) {
  %slot = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %tag = load i8, ptr %slot
  store i8 %tag, ptr %to
  %pointer = load ptr, ptr %slot
  ret ptr %pointer
}

; CHECK-LABEL: @wholePointer(
; CHECK-NEXT: load ptr, ptr %from
define ptr @wholePointer(ptr %from) {
  %slot = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  %pointer = load ptr, ptr %slot
  ret ptr %pointer
}

; The slots in the middle do not know that they carry two numbers.
; CHECK-LABEL: @relays(
; CHECK-NEXT: ret i32 %x
define i32 @relays(i32 %x, i32 %y) {
  %second = alloca i64
  %third = alloca i64
  %first = alloca i64
  %start = alloca { i32, i32 }
  %end = alloca { i32, i32 }
  store i32 %x, ptr %start
  %high = getelementptr i32, ptr %start, i64 1
  store i32 %y, ptr %high
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr %start, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %third, ptr %second, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %end, ptr %third, i64 8, i1 false)
  %low = load i32, ptr %end
  ret i32 %low
}

; Only the start knows. A fill of it is no copy.
; CHECK-LABEL: @startKnows(
; CHECK-NEXT: store i32 %x, ptr %to
define void @startKnows(i32 %x, i32 %y, ptr %to) {
  %relay = alloca i64
  %start = alloca { i32, i32 }
  call void @llvm.memset.p0.i64(ptr %start, i8 0, i64 8, i1 false)
  store i32 %x, ptr %start
  %high = getelementptr i32, ptr %start, i64 1
  store i32 %y, ptr %high
  call void @llvm.memcpy.p0.p0.i64(ptr %relay, ptr %start, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %relay, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @endKnows(
; CHECK-NEXT: load i32, ptr %from
define i32 @endKnows(ptr %from) {
  %relay = alloca i64
  %end = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %relay, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %end, ptr %relay, i64 8, i1 false)
  %low = load i32, ptr %end
  ret i32 %low
}

@half = global [2 x i32] [i32 7, i32 0]
@copy = global [2 x i32] zeroinitializer

define i32 @main() {
  %overflow = add nsw i32 2147483647, 1
  store i32 %overflow, ptr getelementptr (i8, ptr @half, i64 4)
  call void @twoMembers(ptr @half, ptr @copy)
  call void @declaredAsOne(ptr @copy, ptr @copy)
  %first = call i64 @narrowAndWideLoad(ptr @copy, i1 false)
  %status = trunc i64 %first to i32
  ret i32 %status
}
