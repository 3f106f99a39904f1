; Math intrinsics, and what each fast-math flag allows.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-i64:64-n8:16:32:64-ni:1"
!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}
declare void @use(...)

; CHECK-LABEL: @constants(
; CHECK-NEXT: sqrt.f64(double -1.0
; CHECK-NEXT: @use(double -2.0{{.*}}, double 3.0{{.*}}, double 2.0{{.*}}, float 0x3FF6A09E60000000, double -0.0{{.*}}, double -3.0
define void @constants() {
  %a = call double @llvm.floor.f64(double -1.5)
  %b = call double @llvm.round.f64(double 2.5)
  %c = call double @llvm.rint.f64(double 2.5)
  %d = call float @llvm.sqrt.f32(float 2.0)
  %e = call double @llvm.minimum.f64(double 0.0, double -0.0)
  %f = call double @llvm.copysign.f64(double 3.0, double -0.0)
  %nan = call double @llvm.sqrt.f64(double -1.0)
  call void (...) @use(double %a, double %b, double %c, float %d, double %e, double %f, double %nan)
  ret void
}

; CHECK-LABEL: @flushing(
; CHECK: ceil
; CHECK: fmul double %x, 1.0
; CHECK: fmul double %x, -1.0
define void @flushing(double %x) "denormal-fp-math"="preserve-sign" {
  %a = call double @llvm.ceil.f64(double 0x1)
  %b = call double @llvm.pow.f64(double %x, double 1.0)
  %c = fmul double %x, -1.0
  call void (...) @use(double %a, double %b, double %c)
  ret void
}

; CHECK-LABEL: @exact(
; CHECK-NEXT: fmul double %x, %x
; CHECK-NEXT: fdiv double 1.0{{.*}}, %x
; CHECK-NEXT: fsub double %y, %x
; CHECK-NEXT: @use({{.*}}, double 1.000000e+00, double %x,
define void @exact(double noundef %x, double %y) {
  %a = call double @llvm.pow.f64(double %x, double 2.0)
  %b = call double @llvm.pow.f64(double %x, double -1.0)
  %c = call double @llvm.pow.f64(double %x, double 0.0)
  %d = call double @llvm.pow.f64(double %x, double 1.0)
  %minus = fmul double %x, -1.0
  %e = fadd double %minus, %y
  call void (...) @use(double %a, double %b, double %c, double %d, double %e)
  ret void
}

; CHECK-LABEL: @negated_factor(
; CHECK-NEXT: %[[PRODUCT:.*]] = fmul double %z, %y
; CHECK-NEXT: fadd double %x, %[[PRODUCT]]
define double @negated_factor(double %x, double %y, double %z) {
  %minus = fneg double %z
  %product = fmul double %y, %minus
  %a = fsub double %x, %product
  ret double %a
}

; CHECK-LABEL: @powers(
; CHECK-NEXT: %[[X:.*]] = freeze double %x
; CHECK-NEXT: %[[SQUARE:.*]] = fmul afn double %[[X]], %[[X]]
; CHECK-NEXT: fmul afn double %[[X]], %[[SQUARE]]
; CHECK-NEXT: call ninf nsz double @llvm.sqrt.f64(double %x)
; CHECK-NEXT: %[[AGAIN:.*]] = fmul double %[[X]], %[[X]]
; CHECK-NEXT: fdiv double 1.0{{.*}}, %[[AGAIN]]
define void @powers(double %x) {
  %a = call afn double @llvm.pow.f64(double %x, double 3.0)
  %b = call nsz ninf double @llvm.pow.f64(double %x, double 0.5)
  %c = call ninf double @llvm.powi.f64.i32(double %x, i32 -2)
  call void (...) @use(double %a, double %b, double %c)
  ret void
}

; CHECK-LABEL: @powers_that_stay(
; CHECK-COUNT-5: @llvm.pow
define void @powers_that_stay(double %x) {
  %a = call reassoc nnan ninf nsz arcp contract double @llvm.pow.f64(double %x, double 3.0)
  %b = call afn nsz double @llvm.pow.f64(double %x, double 0.5)
  %c = call afn ninf double @llvm.pow.f64(double %x, double 0.5)
  %d = call fast double @llvm.pow.f64(double %x, double 1.25)
  %e = call fast double @llvm.pow.f64(double %x, double 33.0)
  call void (...) @use(double %a, double %b, double %c, double %d, double %e)
  ret void
}

; CHECK-LABEL: @algebra(
; CHECK-NEXT: fmul arcp double %x, 2.000000e-01
; CHECK-NEXT: fmul reassoc nsz double %x, 1.500000e+01
; CHECK-NEXT: fsub reassoc nsz double %x, -2.000000e+00
; CHECK-NEXT: %[[SUM:.*]] = fadd reassoc nsz double %x, %y
; CHECK-NEXT: fmul reassoc nsz double %[[SUM]], %z
; CHECK-NEXT: %[[BELOW:.*]] = fmul fast double %y, %z
; CHECK-NEXT: fdiv fast double %x, %[[BELOW]]
; CHECK-NEXT: @use({{.*}}, double %x, double 1.000000e+00)
define void @algebra(double %x, double %y, double %z) {
  %a = fdiv arcp double %x, 5.0
  %three = fmul reassoc nsz double %x, 3.0
  %b = fmul fast double %three, 5.0
  %less = fsub reassoc nsz double %x, 1.0
  %c = fadd reassoc nsz double %less, 3.0
  %xz = fmul reassoc nsz double %z, %x
  %yz = fmul fast double %y, %z
  %d = fadd fast double %xz, %yz
  %quotient = fdiv fast double %x, %y
  %e = fdiv fast double %quotient, %z
  %sum = fadd fast double %x, %y
  %f = fsub fast double %sum, %y
  %g = fdiv nnan double %x, %x
  call void (...) @use(double %a, double %b, double %c, double %d, double %e, double %f, double %g)
  ret void
}

; CHECK-LABEL: @not_allowed(
; CHECK: %a = fdiv
; CHECK: %b = fdiv
; CHECK: %c = fmul fast double %three
; CHECK: %d = fadd reassoc double %more
; CHECK: %e = fdiv fast double %quotient
; CHECK: %f = fsub
; CHECK: %g = fadd fast double %zx, %zy
; CHECK: %h = fdiv
define void @not_allowed(double %x, double %y, double %z) {
  %a = fdiv reassoc nnan ninf nsz afn double %x, 5.0
  %b = fdiv arcp double %x, 1.5e308
  %three = fmul nsz double %x, 3.0
  %c = fmul fast double %three, 5.0
  %more = fadd fast double %x, 1.0
  %d = fadd reassoc double %more, 3.0
  %quotient = fdiv reassoc nsz double %x, %y
  %e = fdiv fast double %quotient, %z
  %sum = fadd reassoc nsz double %x, %y
  %f = fsub reassoc nsz double %sum, %y
  %zx = fdiv fast double %z, %x
  %zy = fdiv fast double %z, %y
  %g = fadd fast double %zx, %zy
  %h = fdiv ninf double %x, %x
  call void (...) @use(double %a, double %b, double %c, double %d, double %e, double %f, double %g, double %h)
  ret void
}

; CHECK-LABEL: @functions(
; CHECK-NEXT: %[[SUM:.*]] = fadd fast double %x, %y
; CHECK-NEXT: @llvm.exp.f64(double %[[SUM]])
; CHECK-NEXT: @llvm.fabs.f64(double %x)
; CHECK-NEXT: @llvm.log.f64(double %y)
; CHECK-NEXT: @llvm.exp.f64(double %mayBeNaN)
; CHECK-NEXT: @use({{.*}}, double %x, double %y,
define void @functions(double %x, double %y) {
  %ex = call fast double @llvm.exp.f64(double %x)
  %ey = call fast double @llvm.exp.f64(double %y)
  %a = fmul fast double %ex, %ey
  %square = fmul fast double %x, %x
  %b = call fast double @llvm.sqrt.f64(double %square)
  %root = call fast double @llvm.sqrt.f64(double %x)
  %c = fmul fast double %root, %root
  %logarithm = call fast double @llvm.log.f64(double %y)
  %d = call fast double @llvm.exp.f64(double %logarithm)
  %mayBeNaN = call reassoc nsz afn double @llvm.log.f64(double %y)
  %e = call reassoc nsz afn double @llvm.exp.f64(double %mayBeNaN)
  call void (...) @use(double %a, double %b, double %c, double %d, double %e)
  ret void
}

; CHECK-LABEL: @choices(
; CHECK: call nnan nsz float @llvm.minnum.f32(float %x, float %y)
; CHECK: call nnan nsz float @llvm.maxnum.f32(float %x, float %y)
; CHECK: @llvm.fabs.f32(float %x)
; CHECK-COUNT-3: select
define void @choices(float %x, float %y) {
  %less = fcmp nnan olt float %x, %y
  %a = select nsz i1 %less, float %x, float %y
  %b = select nsz ninf i1 %less, float %y, float %x
  %positive = fcmp nnan ogt float %x, 0.0
  %minus = fneg float %x
  %c = select nsz i1 %positive, float %x, float %minus
  %signed = select i1 %less, float %x, float %y
  %mayBeNaN = fcmp olt float %x, %y
  %d = select fast i1 %mayBeNaN, float %x, float %y
  %differ = fcmp nnan one float %x, %y
  %e = select nsz i1 %differ, float %x, float %y
  call void (...) @use(float %a, float %b, float %c, float %signed, float %d, float %e)
  ret void
}

; CHECK-LABEL: @zeros_alike(
; CHECK-NEXT: maxnum
define float @zeros_alike(float %x, float %y) "no-signed-zeros-fp-math"="true" {
  %greater = fcmp fast ogt float %x, %y
  %a = select i1 %greater, float %x, float %y
  ret float %a
}

; CHECK-LABEL: @strict(
; CHECK: @llvm.pow
; CHECK: @llvm.rint
; CHECK: fdiv
define void @strict(double %x) strictfp {
  %a = call double @llvm.pow.f64(double %x, double 2.0) strictfp
  %b = call double @llvm.rint.f64(double 2.5) strictfp
  %c = fdiv fast double %x, 5.0
  call void (...) @use(double %a, double %b, double %c) strictfp
  ret void
}
