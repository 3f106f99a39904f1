; RUN: miniopt -instcombine -memcpyopt -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@aabc = constant [5 x i8] c"aabc\00", align 1
@aabd = constant [5 x i8] c"aabd\00", align 1
@variable = global [5 x i8] c"aabc\00"
@endless = constant [3 x i8] c"abc"
declare ptr @strcpy(ptr, ptr)
declare i32 @strcmp(ptr, ptr)
declare void @read(ptr nocapture readonly)

; CHECK-LABEL: @copies
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr %to, ptr @aabc, i64 5, i1 false)
; CHECK-NEXT: @strcpy(ptr %to, ptr @variable)
; CHECK-NEXT: @strcpy(ptr %to, ptr @endless)
; CHECK-NEXT: @strcpy(ptr %to, ptr @aabc)
; CHECK-NEXT: ret ptr %to
define ptr @copies(ptr %to) {
  %same = call ptr @strcpy(ptr %to, ptr @aabc)
  call ptr @strcpy(ptr %to, ptr @variable)
  call ptr @strcpy(ptr %to, ptr @endless)
  call ptr @strcpy(ptr %to, ptr @aabc) nobuiltin
  ret ptr %same
}

; CHECK-LABEL: @comparesCopy
; CHECK-NEXT: ret i32 -1
define i32 @comparesCopy() {
  %text = alloca [5 x i8], align 16
  call ptr @strcpy(ptr %text, ptr @aabc)
  %order = call i32 @strcmp(ptr %text, ptr @aabd)
  ret i32 %order
}

; The constant is less aligned than the local.
; CHECK-LABEL: @calleeMayNeedAlignment
; CHECK: @read(ptr %text)
define void @calleeMayNeedAlignment() {
  %text = alloca [5 x i8], align 16
  call ptr @strcpy(ptr %text, ptr @aabc)
  call void @read(ptr %text)
  ret void
}

; CHECK-LABEL: @loadNeedsAlignment
; CHECK: getelementptr i16, ptr %text
define i16 @loadNeedsAlignment(i64 %index) {
  %text = alloca [5 x i8], align 16
  call ptr @strcpy(ptr %text, ptr @aabc)
  %at = getelementptr i16, ptr %text, i64 %index
  %pair = load i16, ptr %at, align 2
  ret i16 %pair
}
