; RUN: miniopt -constfold %s | %valid | FileCheck %s
declare void @use(...)
@a = global i32 0
@weak = extern_weak global i32

; CHECK-LABEL: @folds
; CHECK: @use(i8 -128, i32 -1, i1 true, float 0x3FD3333340000000, i1 false, i32 poison, i32 poison, i32 7, <2 x i8> <i8 3, i8 5>, i1 false)
define void @folds() {
  %wrapped = add i8 127, 1
  %remainder = srem i32 -7, 2
  %below = icmp slt i8 %wrapped, 0
  %rounded = fadd float 0x3FB99999A0000000, 0x3FC99999A0000000
  %nan = fdiv double 0.0, 0.0
  %ordered = fcmp oeq double %nan, %nan
  %shifted = shl i32 1, 32
  %huge = fptosi double 1.0e10 to i32
  %chosen = select i1 %below, i32 7, i32 8
  %lanes = add <2 x i8> <i8 1, i8 2>, <i8 2, i8 3>
  %null = icmp eq ptr @a, null
  call void (...) @use(i8 %wrapped, i32 %remainder, i1 %below, float %rounded, i1 %ordered, i32 %shifted, i32 %huge, i32 %chosen, <2 x i8> %lanes, i1 %null)
  ret void
}

; CHECK-LABEL: @phi
; CHECK: ret i32 4
define i32 @phi(i1 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 3, %entry ], [ %same, %loop ]
  %same = add i32 1, 2
  br i1 %c, label %loop, label %done
done:
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK-LABEL: @stays
; CHECK-NEXT: sdiv i32 1, 0
; CHECK-NEXT: srem i32 -2147483648, -1
; CHECK-NEXT: icmp eq ptr @weak, null
; CHECK-NEXT: add i32 %x, 0
define void @stays(i32 %x) {
  sdiv i32 1, 0
  srem i32 -2147483648, -1
  icmp eq ptr @weak, null
  add i32 %x, 0
  ret void
}

; CHECK-LABEL: @strict
; CHECK-NEXT: fdiv
define double @strict() strictfp {
  %x = fdiv double 1.0, 3.0
  ret double %x
}

; CHECK-LABEL: @flushing
; CHECK-NEXT: fadd
define double @flushing() "denormal-fp-math"="preserve-sign" {
  %x = fadd double 0x1, 0x1
  ret double %x
}
