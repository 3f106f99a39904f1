; llc miscompiles a cast of three lanes to one integer on a big-endian target, so they are joined one by one.
; RUN: miniopt -sroa -instcombine %s | %valid | FileCheck %s --implicit-check-not='bitcast <3 x i32>'
; RUN: miniopt -sroa %s | FileCheck %s --check-prefix=BIG
; RUN: sed s/powerpc64/x86_64/ %s | miniopt -sroa | FileCheck %s --check-prefix=LITTLE
target triple = "powerpc64-unknown-linux-gnu"

; CHECK-LABEL: @acrossThreeLanes(
; CHECK-COUNT-3: extractelement
; LITTLE: bitcast <3 x i32> {{.*}} to i96
define i64 @acrossThreeLanes(<4 x i32> %lanes) {
  %slot = alloca <4 x i32>
  store <4 x i32> %lanes, ptr %slot
  %inside = getelementptr i8, ptr %slot, i64 1
  %v = load i64, ptr %inside, align 1
  ret i64 %v
}

; BIG-LABEL: @twoLanes(
; BIG-NOT: extractelement
define i64 @twoLanes(<4 x i32> %lanes) {
  %slot = alloca <4 x i32>
  store <4 x i32> %lanes, ptr %slot
  %v = load i64, ptr %slot
  ret i64 %v
}

; BIG-LABEL: @threeLanesAsAVector(
; BIG-NOT: extractelement
define <3 x i16> @threeLanesAsAVector(<4 x i16> %lanes) {
  %slot = alloca <4 x i16>
  store <4 x i16> %lanes, ptr %slot
  %v = load <3 x i16>, ptr %slot
  ret <3 x i16> %v
}
