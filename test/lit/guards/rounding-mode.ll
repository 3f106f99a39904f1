; In strictfp code, a call that touches no memory still depends on the rounding mode.
; RUN: miniopt -early-cse %s | %valid | %keeps %s
; RUN: miniopt -gvn %s | %valid | %keeps %s
; RUN: miniopt -licm %s | %valid | FileCheck %s
declare double @cbrt(double) memory(none) nounwind willreturn
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @fesetround(i32)
declare void @use(...)

define void @changed(double %x, i32 %n) strictfp {
  %kept.before = call double @cbrt(double %x) strictfp
  %gone.same = call double @cbrt(double %x) strictfp
  %kept.max = call i32 @llvm.smax.i32(i32 %n, i32 1) strictfp
  call i32 @fesetround(i32 1024) strictfp
  %kept.after = call double @cbrt(double %x) strictfp
  %gone.max = call i32 @llvm.smax.i32(i32 %n, i32 1) strictfp
  call void (...) @use(double %kept.before, double %gone.same, double %kept.after, i32 %gone.max) strictfp
  ret void
}

define void @notStrict(double %x) {
  %kept = call double @cbrt(double %x)
  call void (...) @use(double %kept)
  %gone = call double @cbrt(double %x)
  call void (...) @use(double %gone)
  ret void
}

; CHECK-LABEL: @eachRound(
; CHECK: loop:
; CHECK: @cbrt
define void @eachRound(double %x) strictfp {
  br label %loop
loop:
  %root = call double @cbrt(double %x) strictfp
  call void (...) @use(double %root) strictfp
  br label %loop
}
