; A processor brings features that its functions need not list.
; RUN: miniopt -inline %s | %valid | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

declare void @takes(<4 x i32>)

define void @sse2() "target-cpu"="x86-64" "target-features"="+sse,+sse2" {
  call void @takes(<4 x i32> zeroinitializer)
  ret void
}
define void @sse3() "target-cpu"="x86-64" "target-features"="+sse3" {
  ret void
}
define void @avx2() "target-features"="+avx2" {
  ret void
}

; CHECK-LABEL: @baseline(
; CHECK-NEXT: call void @takes(
; CHECK-NEXT: call void @sse3(
; CHECK-NEXT: call void @avx2(
define void @baseline() "target-cpu"="x86-64" {
  call void @sse2()
  call void @sse3()
  call void @avx2()
  ret void
}

; CHECK-LABEL: @level(
; CHECK-NEXT: ret void
define void @level() "target-cpu"="skylake-avx512" {
  call void @avx2()
  ret void
}

; CHECK-LABEL: @wider(
; CHECK-NEXT: call void @sse2(
; CHECK-NEXT: call void @avx2(
; CHECK-NEXT: ret void
define void @wider() "target-cpu"="x86-64" "target-features"="+avx" {
  call void @sse2()
  call void @sse3()
  call void @avx2()
  ret void
}

; CHECK-LABEL: @taken.away(
; CHECK-NEXT: call void @avx2(
define void @taken.away() "target-cpu"="haswell" "target-features"="-sse4.1" {
  call void @avx2() alwaysinline
  ret void
}

define void @aes() "target-features"="+aes" {
  ret void
}
define void @withoutAvx() "target-cpu"="haswell" "target-features"="-avx" {
  call void @takes(<4 x i32> zeroinitializer)
  ret void
}

; CHECK-LABEL: @no.vector.unit(
; CHECK-NEXT: call void @aes(
define void @no.vector.unit() "target-features"="+avx2" {
  call void @aes()
  ret void
}

; CHECK-LABEL: @callee.takes.away(
; CHECK-NEXT: call void @withoutAvx(
define void @callee.takes.away() "target-cpu"="haswell" {
  call void @withoutAvx() alwaysinline
  ret void
}
