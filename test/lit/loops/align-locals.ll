; RUN: miniopt -slp-vectorizer %s | %valid | FileCheck %s
; RUN: sed 's/-S128"/-S32"/' %s | miniopt -slp-vectorizer | not grep 'align 16'
; RUN: miniopt -slp-vectorizer --vector-bits=0 %s | not grep 'align 16'
target datalayout = "e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @locals(
; CHECK-NEXT: %large = alloca [64 x i32], align 16
; CHECK-NEXT: %small = alloca [63 x i32], align 4
; CHECK-NEXT: %aligned = alloca [64 x i32], align 64
; CHECK-NEXT: %unknown = alloca [64 x i32], i32 %n, align 4
; CHECK-NEXT: %arguments = alloca inalloca [64 x i32], align 4
define void @locals(i32 %n) {
  %large = alloca [64 x i32], align 4
  %small = alloca [63 x i32], align 4
  %aligned = alloca [64 x i32], align 64
  %unknown = alloca [64 x i32], i32 %n, align 4
  %arguments = alloca inalloca [64 x i32], align 4
  ret void
}

; CHECK-LABEL: @coroutine(
; CHECK-NEXT: align 4
define void @coroutine() presplitcoroutine {
  %large = alloca [64 x i32], align 4
  ret void
}
