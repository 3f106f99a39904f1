; RUN: miniopt -slp-vectorizer %s | %valid14 | FileCheck %s
; The older `inrange` marks an index, and limits the address to the element that it selects.
target triple = "x86_64-linux-gnu"
@g = global [4 x i64] zeroinitializer

; CHECK-LABEL: @stores(
; CHECK-NOT: <2 x i64>
; CHECK: ret
define void @stores() {
  store i64 1, i64* getelementptr ([4 x i64], [4 x i64]* @g, i64 0, inrange i64 1)
  store i64 2, i64* getelementptr ([4 x i64], [4 x i64]* @g, i64 0, i64 2)
  ret void
}
