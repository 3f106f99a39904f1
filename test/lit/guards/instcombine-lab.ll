; None of these may bring in what the lab's back ends lack.
; RUN: miniopt --subset=lab -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@text = constant [3 x i8] c"ab\00"
@other = constant [3 x i8] c"ac\00"
declare ptr @strcpy(ptr, ptr)
declare i32 @abs(i32)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare ptr @memcpy(ptr, ptr, i64)

; CHECK-LABEL: define {{.*}}@noNewType(
; CHECK: call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
define void @noNewType(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@noCopyIntrinsic(
; CHECK: %r = call ptr @memcpy(ptr %p, ptr %q, i64 %n)
; CHECK-NEXT: ret ptr %r
define ptr @noCopyIntrinsic(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @memcpy(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}

; CHECK-LABEL: define {{.*}}@noCopyOfString(
; CHECK: %r = call ptr @strcpy(ptr %p, ptr @text)
; CHECK-NEXT: ret ptr %r
define ptr @noCopyOfString(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @strcpy(ptr %p, ptr @text)
  ret ptr %r
}

; CHECK-LABEL: define {{.*}}@noAbsIntrinsic(
; CHECK: %r = call i32 @abs(i32 %x)
; CHECK-NEXT: ret i32 %r
define i32 @noAbsIntrinsic(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@noAnd(
; CHECK: %r = select i1 %c, i1 %d, i1 false
; CHECK-NEXT: ret i1 %r
define i1 @noAnd(i1 %c, i1 noundef %d) {
  %r = select i1 %c, i1 %d, i1 false
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@noConstantExpression(
; CHECK: %r = getelementptr [3 x i8], ptr @text, i32 0, i32 1
; CHECK-NEXT: ret ptr %r
define ptr @noConstantExpression() {
  %r = getelementptr [3 x i8], ptr @text, i32 0, i32 1
  ret ptr %r
}

; CHECK-LABEL: define {{.*}}@noByteOffset(
; CHECK: %r = getelementptr i32, ptr %a, i32 1
; CHECK-NEXT: ret ptr %r
define ptr @noByteOffset(ptr %p) {
  %a = getelementptr i32, ptr %p, i32 1
  %r = getelementptr i32, ptr %a, i32 1
  ret ptr %r
}
