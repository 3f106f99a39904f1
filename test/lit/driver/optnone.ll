; RUN: miniopt -mem2reg %s | %valid | FileCheck %s
; RUN: miniopt -mem2reg --respect-optnone %s | FileCheck %s --check-prefix=KEPT
; RUN: miniopt -verify %s | FileCheck %s --check-prefix=KEPT

; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: @fromClang
; CHECK-NEXT: ret void
; KEPT: ; Function Attrs: noinline nounwind optnone
; KEPT-NEXT: @fromClang
; KEPT-NEXT: alloca
define void @fromClang() noinline nounwind optnone {
  %x = alloca i32
  ret void
}

; CHECK: ; Function Attrs: noinline{{$}}
define void @chosen() noinline {
  ret void
}
