; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@text = constant [3 x i8] c"ab\00"
declare ptr @strcpy(ptr addrspace(1), ptr)

; The destination cannot stand for the result.
; CHECK-LABEL: define {{.*}}@resultInOtherSpace(
; CHECK: %r = call ptr @strcpy(ptr addrspace(1) %p, ptr @text)
; CHECK-NEXT: ret ptr %r
define ptr @resultInOtherSpace(ptr addrspace(1) %p) {
  %r = call ptr @strcpy(ptr addrspace(1) %p, ptr @text)
  ret ptr %r
}
