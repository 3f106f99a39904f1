; The liberties that home-made frontends take.
; RUN: miniopt %s 2>&1 | %valid14 | FileCheck %s
%T = type i8*
@table = global [2 x [2 x i32]] [
  [2 x i32] [i32 1, i32 4294967295],
  [2 x i32] zeroinitializer ]
; CHECK: @table = global {{.*}}[i32 1, i32 -1]

define i32 @main ( i32 *%v,i32)  #0
{
  %2=alloca %T
  call i32 @later(i32 %0)
  call void (i32) bitcast (i32 (...)* @loose to void (i32)*)(i32 %3)
  br i1 1,label %"if",label %a$b.c
if: store float 0x0, float* null ret i32 0
  ret i32 %late
a$b.c:
  %late = fptosi float 0x3ff0000000000000 to i32
  br label %if
}
; CHECK: define i32 @main(i32* %v, i32 %0) {
; CHECK-NEXT: %2 = alloca i8*
; CHECK-NEXT: %3 = call i32 @later(i32 %0)
; CHECK-NEXT: call void bitcast (i32 (...)* @loose to void (i32)*)(i32 %3)
; CHECK-NEXT: br i1 true, label %if, label %"a$b.c"
; CHECK: store float 0.000000e+00
; CHECK: 4: ; No predecessors!
; CHECK: fptosi float 1.000000e+00
declare i32 @later(i32 %named)
declare i32 @loose(...)
