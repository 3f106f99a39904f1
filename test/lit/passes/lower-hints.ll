; RUN: miniopt -lower-hints %s | %valid | FileCheck %s

; CHECK-LABEL: @hints(
; CHECK-NEXT: %positive = icmp sgt i32 %x, 0
; CHECK-NEXT: br label %general
; CHECK: ret i1 %positive
define i1 @hints(i32 %x) {
  %small = icmp slt i32 %x, 9
  call void @llvm.assume(i1 %small)
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  %known = call i1 @llvm.is.constant.i32(i32 %x)
  br i1 %known, label %special, label %general
special:
  ret i1 false
general:
  ret i1 %positive
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i1 true
define i1 @constant() {
  %known = call i1 @llvm.is.constant.i32(i32 7)
  ret i1 %known
}

declare void @llvm.assume(i1)
declare i1 @llvm.is.constant.i32(i32)
