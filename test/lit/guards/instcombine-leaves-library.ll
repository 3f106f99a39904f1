; Near misses of the rewrites of calls of known functions: instcombine changes nothing here.
; A rewrite that only repeats itself would show as a remark.
; RUN: miniopt %s | %valid > %t.before
; RUN: miniopt -instcombine --pass-remarks-missed=instcombine %s 2>&1 | diff %t.before -
target datalayout = "e-i64:64"
@signs = constant [3 x i8] c"+-\00"
@elsewhere = external global [8 x i8]
@large = global [300 x i8] zeroinitializer
declare double @exp(double)
declare float @expf(float)
declare double @sqrt(double)
declare double @pow(double, double)
declare i32 @isdigit(i32)
declare ptr @strchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
; These only share a name with a function of C.
declare float @sqrtf(float, float)
declare double @exp2(double, double, double)
declare double @log2(float)

; --- Functions of constants

define double @hugeArgument() {
  %r = call double @sqrt(double 1.0e300)
  ret double %r
}

define float @setsErrno() {
  %r = call float @expf(float 100.0)
  ret float %r
}

define double @hugeResult() {
  %r = call double @pow(double 2.0, double 200.0)
  ret double %r
}

define double @farOutOfRange() {
  %r = call double @exp(double 1.0e20)
  ret double %r
}

define double @rootOfNegative() {
  %r = call double @pow(double -4.0, double 0.5)
  ret double %r
}

define half @halfRoot() {
  %r = call half @llvm.sqrt.f16(half 2.0)
  ret half %r
}

define float @twoArguments() {
  %r = call float @sqrtf(float 4.0, float 1.0)
  ret float %r
}

define double @threeArguments() {
  %r = call double @exp2(double 1.0, double 1.0, double 1.0)
  ret double %r
}

define double @argumentOfOtherType() {
  %r = call double @log2(float 4.0)
  ret double %r
}

define double @mustTail(double %a) {
  %r = musttail call double @sqrt(double 4.0)
  ret double %r
}

; --- Characters and strings

define i1 @signOfAnswer(i32 %x) {
  %digit = call i32 @isdigit(i32 %x)
  %r = icmp sgt i32 %digit, 0
  ret i1 %r
}

define i1 @unknownText(i32 %x, ptr %p) {
  %found = call ptr @strchr(ptr %p, i32 %x)
  %r = icmp eq ptr %found, null
  ret i1 %r
}

define i1 @unknownLength(i32 %x, i64 %i) {
  %found = call ptr @memchr(ptr @signs, i32 %x, i64 %i)
  %r = icmp eq ptr %found, null
  ret i1 %r
}

define void @volatileCopyOfNothing(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 0, i1 true)
  ret void
}

; --- Sizes of objects

define i64 @onlyDeclared() {
  %r = call i64 @llvm.objectsize.i64.p0(ptr @elsewhere, i1 false, i1 false, i1 false)
  ret i64 %r
}

define i64 @unknownObject(ptr %p) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i64 %r
}

define i64 @pastTheEnd() {
  %r = call i64 @llvm.objectsize.i64.p0(ptr getelementptr (i8, ptr @large, i64 301), i1 false, i1 false, i1 false)
  ret i64 %r
}

define i8 @sizeTooWide() {
  %r = call i8 @llvm.objectsize.i8.p0(ptr @large, i1 false, i1 false, i1 false)
  ret i8 %r
}
