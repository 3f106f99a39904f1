; llc miscompiles a cast of three lanes to one integer on a big-endian target, so they are joined one by one.
; RUN: miniopt -sroa -instcombine %s | %valid | FileCheck %s --implicit-check-not='<3 x i32>'
target triple = "powerpc64-unknown-linux-gnu"

; CHECK-LABEL: @acrossThreeLanes(
; CHECK-COUNT-3: extractelement
define i64 @acrossThreeLanes(<4 x i32> %lanes) {
  %slot = alloca <4 x i32>
  store <4 x i32> %lanes, ptr %slot
  %inside = getelementptr i8, ptr %slot, i64 1
  %v = load i64, ptr %inside, align 1
  ret i64 %v
}
