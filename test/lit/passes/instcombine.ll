; RUN: miniopt -instcombine %s | %valid | FileCheck %s
; RUN: miniopt -instsimplify %s | %valid | FileCheck %s --check-prefix=SIMPLIFY
target triple = "x86_64-linux-gnu"
@text = constant [4 x i8] c"abc\00"
@variable = global [4 x i8] c"abc\00"
declare void @use(...)
declare i64 @strlen(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define i32 @abs(i32 %x) { ret i32 7 }

; CHECK-LABEL: @rules
; CHECK-NEXT: shl i32 %x, 3
; CHECK-NEXT: icmp sgt i32 %a, 9
; CHECK-NEXT: icmp ne i32 %x, 0
; CHECK-NEXT: @use(i1 %c, i32 %x, i1 %wide)
; SIMPLIFY-LABEL: @rules
; SIMPLIFY-NEXT: mul i32 8, %x
; SIMPLIFY: @use(i1 %c, i32 %x, i1 %wide)
define void @rules(i32 %x, i32 %y) {
  %a = mul i32 8, %x
  %b = icmp sle i32 %a, 9
  %c = xor i1 %b, true
  %sum = add i32 %x, %y
  %back = sub i32 %sum, %y
  %wide = icmp ne i32 %x, 0
  call void (...) @use(i1 %c, i32 %back, i1 %wide)
  ret void
}

; CHECK-LABEL: @calls
; CHECK-NEXT: @strlen(ptr @variable)
; CHECK-NEXT: @strlen(ptr @text)
; CHECK-NEXT: @abs(i32 -1)
; CHECK-NEXT: load i8, ptr %q
; CHECK-NEXT: store i8
; CHECK-NEXT: i64 4, i1 true)
; CHECK-NEXT: @use(i64 3,
define void @calls(ptr %p, ptr %q) {
  %known = call i64 @strlen(ptr @text)
  %mayChange = call i64 @strlen(ptr @variable)
  %forbidden = call i64 @strlen(ptr @text) nobuiltin
  %own = call i32 @abs(i32 -1)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 true)
  call void (...) @use(i64 %known, i64 %mayChange, i64 %forbidden, i32 %own)
  ret void
}

; CHECK-LABEL: @stay
; CHECK-NEXT: fmul double %f, 2.5
; CHECK-NEXT: fdiv double %f, 3.0
; CHECK-NEXT: select i1 %c, i1 %d, i1 false
; CHECK-NEXT: ptrtoint
; CHECK-NEXT: inttoptr
; CHECK-NEXT: select i1 %c, ptr %p, ptr null
; CHECK-NEXT: load
define void @stay(double %f, i1 %c, i1 %d, ptr %p) {
  %exact = fdiv double %f, 4.0
  %inexact = fdiv double %f, 3.0
  %stopsPoison = select i1 %c, i1 %d, i1 false
  %number = ptrtoint ptr %p to i64
  %other = inttoptr i64 %number to ptr
  %either = select i1 %c, ptr %p, ptr null
  %v = load i8, ptr %either
  call void (...) @use(double %exact, double %inexact, i1 %stopsPoison, ptr %other, i8 %v)
  ret void
}

; CHECK-LABEL: @phis
; CHECK: phi i32 [ 10, %entry ], [ 20, %then ]
; CHECK-NEXT: ret
define i32 @phis(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %p = phi i32 [ 1, %entry ], [ 2, %then ]
  %r = mul i32 %p, 10
  ret i32 %r
}

; CHECK-LABEL: @twoAffineSteps
; CHECK-NEXT: [[PRODUCT:%.*]] = mul i32 %x, 21
; CHECK-NEXT: add i32 [[PRODUCT]], 35
define i32 @twoAffineSteps(i32 %x) {
  %a = mul nsw i32 %x, 3
  %b = add nsw i32 %a, 5
  %c = mul nsw i32 %b, 7
  ret i32 %c
}

; CHECK-LABEL: @firstStepIsNeeded
; CHECK: mul nsw i32 %b, 7
define i32 @firstStepIsNeeded(i32 %x) {
  %a = mul nsw i32 %x, 3
  %b = add nsw i32 %a, 5
  %c = mul nsw i32 %b, 7
  call void (...) @use(i32 %b)
  ret i32 %c
}
