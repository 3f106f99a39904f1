; A poison lane stays in its lane. Each function has one, and returns another.
; RUN: miniopt -sroa --check %s | %valid | FileCheck %s
; RUN: miniopt -sroa --data-layout=E-i64:64 %s | %valid | opt -passes=inline,gvn,instcombine -S | FileCheck %s --check-prefix=BIG
; RUN: miniopt -sroa -mtriple=i686-linux-gnu %s | %valid | FileCheck %s --check-prefix=X87
; CHECK-NOT: alloca
target triple = "x86_64-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i16 @restOfAVector(<4 x i16> %v) {
  %a = alloca <4 x i16>
  store <4 x i16> %v, ptr %a
  store i16 0, ptr %a
  %second = getelementptr i8, ptr %a, i32 2
  %lane = load i16, ptr %second
  ret i16 %lane
}

define i16 @cutInsideALane(<4 x i16> %v) {
  %a = alloca <4 x i16>
  store <4 x i16> %v, ptr %a
  store i8 0, ptr %a
  %last = getelementptr i8, ptr %a, i32 7
  store i8 0, ptr %last
  %all = load <4 x i16>, ptr %a
  %lane = extractelement <4 x i16> %all, i32 2
  ret i16 %lane
}

define i16 @copiedIn(<4 x i16> %v, ptr %buffer) {
  store <4 x i16> %v, ptr %buffer
  %a = alloca <4 x i16>
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %buffer, i64 8, i1 false)
  store i16 0, ptr %a
  %all = load <4 x i16>, ptr %a
  %lane = extractelement <4 x i16> %all, i32 1
  ret i16 %lane
}

; CHECK-LABEL: @twoScalars(
; CHECK-NEXT: insertelement <2 x float> poison, float %x, i64 0
; CHECK-NEXT: insertelement <2 x float> %1, float %y, i64 1
; X87-LABEL: @twoScalars(
; X87: insertelement <2 x i32>
define i16 @twoScalars(float %x, float %y) {
  %a = alloca <2 x float>
  store float %x, ptr %a
  %second = getelementptr i8, ptr %a, i32 4
  store float %y, ptr %second
  %all = load <2 x float>, ptr %a
  %lane = extractelement <2 x float> %all, i32 0
  %whole = fptosi float %lane to i16
  ret i16 %whole
}

; The lanes of what lies beside a vector do not matter.
; CHECK-LABEL: @neighbours(
; CHECK-NEXT: add i64 %x, %y
define i64 @neighbours(i64 %x, <4 x i16> %v, i64 %y) {
  %a = alloca [3 x i64]
  %middle = getelementptr i8, ptr %a, i32 8
  %end = getelementptr i8, ptr %a, i32 16
  store i64 %x, ptr %a
  store <4 x i16> %v, ptr %middle
  store i64 %y, ptr %end
  %first = load i64, ptr %a
  %last = load i64, ptr %end
  %sum = add i64 %first, %last
  ret i64 %sum
}

@buffer = global <4 x i16> zeroinitializer

; BIG-LABEL: @main(
; BIG: ret i16 29
define i16 @main() {
  %a = call i16 @restOfAVector(<4 x i16> <i16 1, i16 2, i16 3, i16 poison>)
  %b = call i16 @cutInsideALane(<4 x i16> <i16 1, i16 poison, i16 3, i16 4>)
  %c = call i16 @copiedIn(<4 x i16> <i16 1, i16 8, i16 3, i16 poison>, ptr @buffer)
  %d = call i16 @twoScalars(float 16.0, float poison)
  %ab = add i16 %a, %b
  %cd = add i16 %c, %d
  %sum = add i16 %ab, %cd
  ret i16 %sum
}
