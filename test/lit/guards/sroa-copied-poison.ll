; A copy keeps poison in its own bytes, so the pieces that stand in for it must too.
; RUN: miniopt -sroa --check %s | %valid | FileCheck %s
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
; CHECK-COUNT-2: load i32
define void @twoMembers(ptr %from, ptr %to) {
  %slot = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @twoLanes(
; CHECK-COUNT-2: load i32
define void @twoLanes(ptr %from, ptr %to) {
  %slot = alloca <4 x i32>
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @wholeVector(
; CHECK-NEXT: load <2 x i32>
define void @wholeVector(ptr %from, ptr %to) {
  %slot = alloca <2 x i32>
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
}

; Padding goes with the member before it, and no member is cut.
; CHECK-LABEL: @padding(
; CHECK-COUNT-2: load i32
define void @padding(ptr %from, ptr %to) {
  %slot = alloca { i1, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 8, i1 false)
  ret void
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
  %first = call i64 @narrowAndWideLoad(ptr @copy, i1 false)
  %status = trunc i64 %first to i32
  ret i32 %status
}
