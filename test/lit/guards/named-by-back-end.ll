; The back end refers to these by name. Only the names matter here.
; RUN: miniopt -passes=internalize,globaldce %s | %valid | FileCheck %s --implicit-check-not=@cosf128
; CHECK: define void @wanted(
define void @wanted() {
  ret void
}
; CHECK: define void @sinf128(
define void @sinf128() {
  ret void
}
; CHECK: define void @fminimum(
define void @fminimum() {
  ret void
}
; CHECK: define void @fmaximumf(
define void @fmaximumf() {
  ret void
}
; CHECK: define void @fminimum_num(
define void @fminimum_num() {
  ret void
}
; CHECK: define void @fmaximum_numl(
define void @fmaximum_numl() {
  ret void
}
; CHECK: define void @cbrt(
define void @cbrt() {
  ret void
}
; CHECK: define void @bzero(
define void @bzero() {
  ret void
}
; CHECK: define void @fegetenv(
define void @fegetenv() {
  ret void
}
; CHECK: define void @fesetenv(
define void @fesetenv() {
  ret void
}
; CHECK: define void @fegetmode(
define void @fegetmode() {
  ret void
}
; CHECK: define void @fesetmode(
define void @fesetmode() {
  ret void
}
define void @cosf128() {
  ret void
}

declare void @llvm.reloc.none(metadata)
declare fp128 @llvm.sin.f128(fp128)
declare double @llvm.minimum.f64(double, double)
declare double @llvm.maximum.f64(double, double)
declare double @llvm.minimumnum.f64(double, double)
declare double @llvm.maximumnum.f64(double, double)
define void @main(fp128 %wide, double %x) {
  call void @llvm.reloc.none(metadata !"wanted")
  call fp128 @llvm.sin.f128(fp128 %wide)
  call double @llvm.minimum.f64(double %x, double %x)
  call double @llvm.maximum.f64(double %x, double %x)
  call double @llvm.minimumnum.f64(double %x, double %x)
  call double @llvm.maximumnum.f64(double %x, double %x)
  ret void
}
