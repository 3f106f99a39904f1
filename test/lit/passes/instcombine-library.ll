; Calls of the C library that are spared.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
@signs = constant [3 x i8] c"+-\00"
@digits = constant [11 x i8] c"0123456789\00"
@empty = constant [1 x i8] zeroinitializer
declare double @acos(double)
declare double @log(double)
declare double @exp(double)
declare double @pow(double, double)
declare double @atan(double, double)
declare double @exp2(double)
declare double @log10(double)
declare double @tan(double)
declare double @asin(double)
declare double @atan2(double, double)
declare double @llvm.sin.f64(double)
declare float @cosf(float)
declare float @logf(float)
declare float @sqrtf(float)
declare float @cos(float)
declare double @llvm.log2.f64(double)
declare i32 @isdigit(i32)
declare i32 @isalpha(i32)
declare i64 @strlen(ptr)
declare ptr @strchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare void @use(...)
define double @sin(double %x) {
  ret double 5.0
}

; CHECK-LABEL: @constants(
; CHECK-NEXT: @use(double 0x400921FB54442D18, double 1.000000e+09, float 0x3FF6A09E60000000, double 3.000000e+00)
define void @constants() {
  %pi = call double @acos(double -1.0)
  %billion = call double @pow(double 10.0, double 9.0)
  %root = call float @sqrtf(float 2.0)
  %three = call double @llvm.log2.f64(double 8.0)
  call void (...) @use(double %pi, double %billion, float %root, double %three)
  ret void
}

; CHECK-LABEL: @each_function(
; CHECK-NEXT: @use(double 0x4005BF0A8B145769, double 1.024000e+03, double 0x3FE62E42FEFA39EF, double 3.000000e+00, double -8.000000e+00)
; CHECK-NEXT: @use(double 0x3FEAED548F090CEE, float 1.000000e+00, double 0x3FF8EB245CBEE3A6, double 0x3FF921FB54442D18, double 0xC002D97C7F3321D2)
define void @each_function() {
  %e = call double @exp(double 1.0)
  %kilo = call double @exp2(double 10.0)
  %log = call double @log(double 2.0)
  %digits = call double @log10(double 1000.0)
  %cube = call double @pow(double -2.0, double 3.0)
  call void (...) @use(double %e, double %kilo, double %log, double %digits, double %cube)
  %sine = call double @llvm.sin.f64(double 1.0)
  %cosine = call float @cosf(float 0.0)
  %tangent = call double @tan(double 1.0)
  %right = call double @asin(double 1.0)
  %angle = call double @atan2(double -1.0, double -1.0)
  call void (...) @use(double %sine, float %cosine, double %tangent, double %right, double %angle)
  ret void
}

; CHECK-LABEL: @libraries_may_differ(
; CHECK-NEXT: @log(
; CHECK-NEXT: @log10(
; CHECK-NEXT: @logf(
; CHECK-NEXT: @tan(
; CHECK-NEXT: @tan(
; CHECK-NEXT: @acos(
define void @libraries_may_differ() {
  %halfway = call double @log(double 10.0)
  %rough = call double @log10(double 2.0)
  %narrow = call float @logf(float 2.0)
  %far = call double @tan(double 1.0e22)
  %near_zero = call double @tan(double 0x400921FB54442D18)
  %zero = call double @acos(double 1.0)
  call void (...) @use(double %halfway, double %rough, float %narrow, double %far, double %near_zero, double %zero)
  ret void
}

; CHECK-LABEL: @may_set_errno(
; CHECK-NEXT: @log
; CHECK-NEXT: @log
; CHECK-NEXT: @exp
; CHECK-NEXT: @exp
define void @may_set_errno() {
  %domain = call double @log(double -1.0)
  %pole = call double @log(double 0.0)
  %huge = call double @exp(double 1000.0)
  %tiny = call double @exp(double -720.0)
  ret void
}

; CHECK-LABEL: @not_the_library(
; CHECK-NEXT: @sin
; CHECK-NEXT: @acos
; CHECK-NEXT: @cos
; CHECK-NEXT: @atan
define void @not_the_library() {
  %defined = call double @sin(double 1.0)
  %own = call double @acos(double -1.0) nobuiltin
  %narrow = call float @cos(float 1.0)
  %two = call double @atan(double 1.0, double 1.0)
  ret void
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: @acos
define double @strict() strictfp {
  %r = call double @acos(double -1.0) strictfp
  ret double %r
}

; CHECK-LABEL: @flushing(
; CHECK-NEXT: @log
define double @flushing() "denormal-fp-math"="preserve-sign" {
  %r = call double @log(double 0x0000000000000001)
  ret double %r
}

; CHECK-LABEL: @classes(
; CHECK-NEXT: [[DIGIT:%.*]] = add i32 %c, -48
; CHECK-NEXT: icmp ult i32 [[DIGIT]], 10
; CHECK-NEXT: %letter = call i32 @isalpha
; CHECK: %number = call i32 @isdigit
define void @classes(i32 %c) {
  %digit = call i32 @isdigit(i32 %c)
  %a = icmp ne i32 %digit, 0
  %letter = call i32 @isalpha(i32 %c)
  %b = icmp ne i32 %letter, 0
  %number = call i32 @isdigit(i32 %c)
  %d = icmp ne i32 %number, 0
  call void (...) @use(i1 %a, i1 %b, i1 %d, i32 %number)
  ret void
}

; The string is read where the call read it.
; CHECK-LABEL: @is_empty(
; CHECK-NEXT: [[FIRST:%.*]] = load i8, ptr %s
; CHECK: store
; CHECK: icmp eq i8 [[FIRST]], 0
define i1 @is_empty(ptr %s) {
  %length = call i64 @strlen(ptr %s)
  store i8 0, ptr %s
  %r = icmp eq i64 %length, 0
  ret i1 %r
}

; CHECK-LABEL: @length_of_zeros(
; CHECK-NEXT: ret i64 0
define i64 @length_of_zeros() {
  %r = call i64 @strlen(ptr @empty)
  ret i64 %r
}

; strchr finds the end too.
; CHECK-LABEL: @in_string(
; CHECK-NEXT: [[C:%.*]] = trunc i32 %c to i8
; CHECK-DAG: icmp eq i8 [[C]], 43
; CHECK-DAG: icmp eq i8 [[C]], 45
; CHECK-DAG: icmp eq i8 [[C]], 0
; CHECK-NOT: call
define i1 @in_string(i32 noundef %c) {
  %found = call ptr @strchr(ptr @signs, i32 %c)
  %r = icmp ne ptr %found, null
  ret i1 %r
}

; CHECK-LABEL: @not_in_memory(
; CHECK: icmp ne i8 %{{.*}}, 43
; CHECK-NEXT: ret
define i1 @not_in_memory(i32 %c) {
  %found = call ptr @memchr(ptr @signs, i32 %c, i64 1)
  %r = icmp eq ptr %found, null
  ret i1 %r
}

; CHECK-LABEL: @stay_calls(
; CHECK: @strchr(ptr @digits
; CHECK: @memchr(ptr @signs, i32 %c, i64 %n)
; CHECK: @memchr(ptr @signs, i32 %c, i64 4)
; CHECK: @strlen
define void @stay_calls(i32 %c, i64 %n, ptr %s) {
  %many = call ptr @strchr(ptr @digits, i32 %c)
  %a = icmp eq ptr %many, null
  %unknown = call ptr @memchr(ptr @signs, i32 %c, i64 %n)
  %b = icmp eq ptr %unknown, null
  %beyond = call ptr @memchr(ptr @signs, i32 %c, i64 4)
  %d = icmp eq ptr %beyond, null
  %length = call i64 @strlen(ptr %s)
  %e = icmp eq i64 %length, 1
  call void (...) @use(i1 %a, i1 %b, i1 %d, i1 %e)
  ret void
}
