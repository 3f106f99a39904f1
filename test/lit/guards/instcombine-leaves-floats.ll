; Near misses of the rewrites of floating-point arithmetic: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
declare void @use(...)

; --- Signs

define double @negatedProductNeeded(double %a, double %b, double %e) {
  %minus = fneg double %a
  %product = fmul double %minus, %b
  call void (...) @use(double %product)
  %r = fadd double %e, %product
  ret double %r
}

define double @negatedProductElsewhere(double %a, double %b, double %e) {
  %minus = fneg double %a
  %product = fmul double %minus, %b
  br label %next
next:
  %r = fadd double %e, %product
  ret double %r
}

define double @negatedMinuend(double %a, double %b) {
  %minus = fneg double %a
  %r = fsub double %minus, %b
  ret double %r
}

define double @oneFactorNegated(double %a, double %b) {
  %minus = fneg double %a
  %r = fmul double %minus, %b
  ret double %r
}

; --- Fast math

define double @productNeeded(double %a, double %b, double %e) {
  %first = fmul fast double %a, %e
  %second = fmul fast double %b, %e
  call void (...) @use(double %first)
  %r = fadd fast double %first, %second
  ret double %r
}

define double @productElsewhere(double %a, double %b, double %e) {
  %first = fmul fast double %a, %e
  br label %next
next:
  %second = fmul fast double %b, %e
  %r = fadd fast double %first, %second
  ret double %r
}

define double @minuendAddedAgain(double %a, double %b) {
  %difference = fsub fast double %a, %b
  %r = fadd fast double %difference, %a
  ret double %r
}

define double @rootOnTheLeft(double %a, double %b) {
  %root = call fast double @llvm.sqrt.f64(double %a)
  %r = fmul fast double %root, %b
  ret double %r
}

define double @rootOnTheRight(double %a, double %b) {
  %root = call fast double @llvm.sqrt.f64(double %a)
  %r = fmul fast double %b, %root
  ret double %r
}

define double @rootOfProduct(double %a, double %b) {
  %product = fmul fast double %a, %b
  %r = call fast double @llvm.sqrt.f64(double %product)
  ret double %r
}

define fp128 @quadQuotient(fp128 %a) {
  %r = fdiv fast fp128 %a, %a
  ret fp128 %r
}

; --- Polynomials

define double @firstDegree(double %a, double %b) {
  %twice = fmul fast double %a, 2.0
  %thrice = fmul fast double %a, 3.0
  %sum = fadd fast double %twice, %b
  %r = fadd fast double %sum, %thrice
  ret double %r
}

define double @coefficientOverflows(double %a, double %b) {
  %s1 = fmul fast double %a, %a
  %s2 = fmul fast double %a, %a
  %s3 = fmul fast double %a, %a
  %t1 = fmul fast double %s1, 3.0
  %t2 = fmul fast double %s2, 1.0e308
  %t3 = fmul fast double %s3, 1.5e308
  %first = fadd fast double %t1, %b
  %second = fadd fast double %first, %t2
  %r = fadd fast double %second, %t3
  ret double %r
}

define double @variableIsNoProductSaved(double %a, double %b) {
  %variable = fmul fast double %a, %b
  %square = fmul fast double %variable, %variable
  %term = fmul fast double %square, 3.0
  %r = fadd fast double %term, %variable
  ret double %r
}

define double @sharedProductCountsOnce(double %a) {
  %square = fmul fast double %a, %a
  %term = fmul fast double %square, 3.0
  %r = fadd fast double %term, %square
  ret double %r
}

; --- Powers

define double @variableExponent(double %a, double %b) {
  %r = call fast double @llvm.pow.f64(double %a, double %b)
  ret double %r
}

define fp128 @quadPower(fp128 %a) {
  %r = call fp128 @llvm.powi.f128.i32(fp128 %a, i32 0)
  ret fp128 %r
}

; --- Selects that are no minimum, maximum or magnitude

define double @zeroSignsMatter(double %a, double %b) "no-signed-zeros-fp-math"="false" {
  %less = fcmp nnan olt double %a, %b
  %r = select i1 %less, double %a, double %b
  ret double %r
}

define half @halfMinimum(half %a, half %b) {
  %less = fcmp nnan olt half %a, %b
  %r = select nsz i1 %less, half %a, half %b
  ret half %r
}

define double @strictMinimum(double %a, double %b) strictfp {
  %less = fcmp nnan olt double %a, %b
  %r = select nsz i1 %less, double %a, double %b
  ret double %r
}

define double @thirdOrRight(double %a, double %b, double %e) {
  %less = fcmp nnan olt double %a, %b
  %r = select nsz i1 %less, double %e, double %b
  ret double %r
}

define double @leftOrThird(double %a, double %b, double %e) {
  %less = fcmp nnan olt double %a, %b
  %r = select nsz i1 %less, double %a, double %e
  ret double %r
}

define double @rightOrThird(double %a, double %b, double %e) {
  %less = fcmp nnan olt double %a, %b
  %r = select nsz i1 %less, double %b, double %e
  ret double %r
}

define double @negatedBelowOne(double %a) {
  %less = fcmp nnan olt double %a, 1.0
  %minus = fneg double %a
  %r = select nsz i1 %less, double %minus, double %a
  ret double %r
}

define double @negatedOrAnother(double %a, double %b) {
  %less = fcmp nnan olt double %a, 0.0
  %minus = fneg double %a
  %r = select nsz i1 %less, double %minus, double %b
  ret double %r
}

define double @anotherIfNegative(double %a, double %b) {
  %less = fcmp nnan olt double %a, 0.0
  %r = select nsz i1 %less, double %b, double %a
  ret double %r
}

define double @anotherNegated(double %a, double %b) {
  %less = fcmp nnan olt double %a, 0.0
  %minus = fneg double %b
  %r = select nsz i1 %less, double %minus, double %a
  ret double %r
}
