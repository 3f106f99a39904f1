; RUN: miniopt -expand-libcalls %s -o %t.ll && cat %t.ll | %valid | FileCheck %s
; A second run finds nothing, and the lab's subset gets nothing.
; RUN: miniopt -expand-libcalls %t.ll | FileCheck %s
; RUN: miniopt -expand-libcalls --subset=lab %s | not grep -E 'fmul|load'
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
@empty = constant [1 x i8] zeroinitializer
@high = constant [2 x i8] c"\E9\00"
@word = constant [5 x i8] c"word\00"
declare double @pow(double, double)
declare float @powf(float, float)
declare double @atan2(double, double)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare void @llvm.localescape(...)

; CHECK-LABEL: @square(
; CHECK: [[X:%.*]] = freeze double %x
; CHECK-NEXT: [[SQUARE:%.*]] = fmul double [[X]], [[X]]
; CHECK-NEXT: [[HUGE:%.*]] = fcmp ogt double [[SQUARE]], 0x7FEFFFFFFFFFFFFF
; CHECK-NEXT: [[TINY:%.*]] = fcmp ole double [[SQUARE]], 0x{{0*}}10000000000000
; CHECK-NEXT: [[NONZERO:%.*]] = fcmp one double [[X]], 0.0
; CHECK-NEXT: [[LOST:%.*]] = and i1 [[TINY]], [[NONZERO]]
; CHECK-NEXT: [[FAILS:%.*]] = or i1 [[HUGE]], [[LOST]]
; CHECK-NEXT: br i1 [[FAILS]], label %entry.errno, label %entry.rest, !prof
; CHECK: entry.errno:
; CHECK-NEXT: call double @pow(double [[X]], double 2.0
; CHECK: ret double [[SQUARE]]
define double @square(double %x) {
entry:
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}

; CHECK-LABEL: @float_square(
; CHECK: fmul float %x, %x
; CHECK-NEXT: fcmp ogt float {{.*}}, 0x47EFFFFFE0000000
; CHECK-NEXT: fcmp ole float {{.*}}, 0x3810000000000000
define float @float_square(float noundef %x) {
  %r = call float @powf(float %x, float 2.0)
  ret float %r
}

; CHECK-LABEL: @reciprocal(
; CHECK: [[R:%.*]] = fdiv double 1.0{{.*}}, %x
; CHECK: [[SIZE:%.*]] = select
; CHECK-NEXT: fcmp ogt double [[SIZE]], 0x7FEFFFFFFFFFFFFF
; CHECK: call double @pow(double %x, double -1.0
; CHECK: ret double [[R]]
define double @reciprocal(double noundef %x) {
  %r = call double @pow(double %x, double -1.0)
  ret double %r
}

; CHECK-LABEL: @no_squares(
; CHECK-NOT: fmul
define double @no_squares(double %x) {
  %cube = call double @pow(double %x, double 3.0)
  %own = call double @pow(double %cube, double 2.0) nobuiltin
  %angle = call double @atan2(double %own, double 2.0)
  ret double %angle
}
define double @strict(double %x) strictfp {
  %r = call double @pow(double %x, double 2.0) strictfp
  ret double %r
}
define double @flushing(double %x) "denormal-fp-math"="preserve-sign" {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
define double @jump(double %x, double %y) {
  %r = musttail call double @pow(double %x, double 2.0)
  ret double %r
}
define double @before_slot(double %x) {
  %r = call double @pow(double %x, double 2.0)
  %slot = alloca i8
  ret double %r
}
define double @before_escape(double %x) {
  %slot = alloca i8
  %r = call double @pow(double %x, double 2.0)
  call void (...) @llvm.localescape(ptr %slot)
  ret double %r
}

; Bytes are unsigned, and the second is read only if the first is not the end.
; CHECK-LABEL: @constant_first(
; CHECK: [[BYTE:%.*]] = load i8, ptr %s
; CHECK-NEXT: [[WIDE:%.*]] = zext i8 [[BYTE]] to i32
; CHECK-NEXT: [[FIRST:%.*]] = sub i32 233, [[WIDE]]
; CHECK-NEXT: [[SAME:%.*]] = icmp eq i32 [[FIRST]], 0
; CHECK-NEXT: br i1 [[SAME]], label %{{.*}}, label %entry.rest
; CHECK: getelementptr i8, ptr %s, i64 1
; CHECK: [[SECOND:%.*]] = sub i32 0,
; CHECK: phi i32 [ [[FIRST]], %entry ], [ [[SECOND]],
define i32 @constant_first(ptr %s) {
entry:
  %r = call i32 @strcmp(ptr @high, ptr %s)
  ret i32 %r
}

; CHECK-LABEL: @prefix(
; CHECK: sub i32 %{{.*}}, 119
; CHECK: sub i32 %{{.*}}, 111
; CHECK-NEXT: br label
; CHECK-NOT: call
define i32 @prefix(ptr %s) {
  %r = call i32 @strncmp(ptr %s, ptr @word, i64 2)
  ret i32 %r
}

; CHECK-LABEL: @ends_before_limit(
; CHECK: load
; CHECK-NOT: {{load|call}}
define i32 @ends_before_limit(ptr %s) {
  %r = call i32 @strncmp(ptr %s, ptr @empty, i64 100)
  ret i32 %r
}

; CHECK-LABEL: @stay_calls(
; CHECK-NOT: load
define void @stay_calls(ptr %s, ptr %t, i64 %n) {
  %long = call i32 @strcmp(ptr %s, ptr @word)
  %unknown = call i32 @strcmp(ptr %s, ptr %t)
  %any = call i32 @strncmp(ptr %s, ptr @high, i64 %n)
  %none = call i32 @strncmp(ptr %s, ptr @high, i64 0)
  ret void
}
