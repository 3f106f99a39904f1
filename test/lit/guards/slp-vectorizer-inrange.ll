; RUN: miniopt -slp-vectorizer %s | %valid | FileCheck %s
; A vector access uses the address of its first lane, which `inrange` may forbid to reach the others.
target triple = "x86_64-linux-gnu"
@g = global [4 x i64] zeroinitializer
@h = global [4 x i64] zeroinitializer

; CHECK-LABEL: @stores(
; CHECK-NOT: <2 x i64>
; CHECK: ret
define void @stores() {
  %first = getelementptr i8, ptr getelementptr inrange(0, 16) (i8, ptr @g, i64 8), i64 8
  store i64 1, ptr %first
  store i64 2, ptr getelementptr (i8, ptr @g, i64 24)
  ret void
}

; CHECK-LABEL: @loads(
; CHECK-NOT: load <2 x i64>
; CHECK: ret
define void @loads() {
  %a = load i64, ptr getelementptr inrange(0, 8) (i8, ptr @g, i64 8)
  %b = load i64, ptr getelementptr (i8, ptr @g, i64 16)
  store i64 %a, ptr @h
  store i64 %b, ptr getelementptr (i8, ptr @h, i64 8)
  ret void
}

; CHECK-LABEL: @unmarked(
; CHECK: store <2 x i64>
define void @unmarked() {
  store i64 1, ptr getelementptr (i8, ptr @g, i64 8)
  store i64 2, ptr getelementptr (i8, ptr @g, i64 16)
  ret void
}
