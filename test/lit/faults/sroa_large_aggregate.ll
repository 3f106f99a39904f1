; RUN: miniopt -sroa %s | %valid | FileCheck %s
; RUN: miniopt -O2 %s | %valid | FileCheck %s
; A struct with a member too large to split is promoted as one value.
; CHECK: ret %T %x
target triple = "x86_64-unknown-linux-gnu"
%T = type { i32, [18 x i64] }
define %T @f(%T %x) {
  %a = alloca %T
  store %T %x, ptr %a
  %v = load %T, ptr %a
  ret %T %v
}
