; The C library's mathematical functions touch no memory but `errno`.
; RUN: miniopt -gvn -dse %s | %valid | %keeps %s
declare double @sqrt(double)
declare float @powf(float, float)
declare double @lgamma(double)
declare float @expl(float)
declare double @log(ptr)
declare double @cos(double, double)
declare i64 @tan(i64)
declare void @use(...)

define weak double @sin(double %x) {
  ret double %x
}

define void @known(ptr %p, double %x, float %y) {
  store double 1.0, ptr %p
  call double @sqrt(double %x)
  call float @powf(float %y, float %y)
  %gone = load double, ptr %p
  call void (...) @use(double %gone)
  ret void
}

define i32 @may_be_errno(ptr %p, double %x) {
  store i32 0, ptr %p
  call double @sqrt(double %x)
  %kept.errno = load i32, ptr %p
  ret i32 %kept.errno
}

define void @others(ptr %p, double %x, float %y) {
  store double 1.0, ptr %p
  call double @lgamma(double %x)
  %kept.signgam = load double, ptr %p
  call float @expl(float %y)
  %kept.suffix = load double, ptr %p
  call double @log(ptr null)
  %kept.argument = load double, ptr %p
  call double @cos(double %x, double %x)
  %kept.count = load double, ptr %p
  call i64 @tan(i64 1)
  %kept.result = load double, ptr %p
  call double @sin(double %x)
  %kept.defined = load double, ptr %p
  call double @sqrt(double %x) nobuiltin
  %kept.nobuiltin = load double, ptr %p
  call void (...) @use(double %kept.signgam, double %kept.suffix, double %kept.argument, double %kept.count,
                       double %kept.result, double %kept.defined, double %kept.nobuiltin)
  ret void
}

define double @strict(ptr %p, double %x) strictfp {
  store double 1.0, ptr %p
  call double @sqrt(double %x) strictfp
  %kept.strict = load double, ptr %p
  ret double %kept.strict
}
