; RUN: miniopt --pointers=typed %s | %valid14 > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: miniopt --llvm-version=14 %s | diff - %t.ll
; RUN: lli-14 %t.ll > %t.old
; RUN: lli %s | diff - %t.old
; RUN: miniopt --llvm-version=16 %s | opt-16 -S | grep 'memory(argmem: read)'
; RUN: miniopt --llvm-version=11 %s | not grep -E 'llvm.smax|poison|mustprogress'
; RUN: echo 'define void @f(ptr %%p) { atomicrmw usub_sat ptr %%p, i8 1 seq_cst ret void }' | %status 1 miniopt --llvm-version=16 | grep "'atomicrmw usub_sat' cannot be expressed for LLVM 16"
; RUN: echo 'define void @f() { call {float, float} @llvm.modf.f32(float 1.0) ret void }' | %status 1 miniopt --llvm-version=19 | grep "'@llvm.modf.f32' cannot be expressed"

@format = constant [4 x i8] c"%d \00"
; CHECK: @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
declare i32 @printf(ptr, ...)
define void @start() { ret void }

; CHECK: ; Function Attrs: mustprogress readonly argmemonly
; CHECK-NEXT: define i32 @get(i8* nocapture %p, i64* byval(i64) %copy)
; CHECK-NEXT: getelementptr inbounds i8, i8* %p
; CHECK: or i32 %x, 1
define range(i32 0, 99) i32 @get(ptr captures(none) %p, ptr byval(i64) %copy) mustprogress memory(argmem: read) {
  %q = getelementptr inbounds nuw i8, ptr %p, i64 4
  %x = load i32, ptr %q
  %y = or disjoint i32 %x, 1
  ret i32 %y
}

define void @show(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

define void @classify(float %x) {
  %some = call i1 @llvm.is.fpclass.f32(float %x, i32 341)
  %others = call i1 @llvm.is.fpclass.f32(float %x, i32 682)
  %low = call i1 @llvm.is.fpclass.f32(float %x, i32 31)
  %a = select i1 %some, i32 1, i32 0
  %b = select i1 %others, i32 2, i32 %a
  %c = select i1 %low, i32 4, i32 0
  %sum = add i32 %b, %c
  call void @show(i32 %sum)
  ret void
}

; CHECK-LABEL: @main
; CHECK: call void @llvm.lifetime.start.p0i8(i64 -1,
; CHECK: call i8* @llvm.stacksave()
; CHECK: call double @tan(
define i32 @main() {
  %slot = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(ptr %slot)
  %top = call ptr @llvm.stacksave.p0()
  store <2 x i32> splat (i32 6), ptr %slot, align 4
  %x = call i32 @get(ptr %slot, ptr byval(i64) %slot)
  %order = call i32 @llvm.scmp.i32.i32(i32 -1, i32 %x)
  call void @show(i32 %order)
  %larger = call i32 @llvm.smax.i32(i32 %order, i32 %x)
  call void @show(i32 %larger)
  %tangent = call double @llvm.tan.f64(double 1.5)
  %whole = fptosi double %tangent to i32
  call void @show(i32 %whole)
  call void @classify(float 0.0)
  call void @classify(float -0.0)
  call void @classify(float 1.0)
  call void @classify(float -1.0)
  call void @classify(float 0x36A0000000000000)
  call void @classify(float 0xB6A0000000000000)
  call void @classify(float 0x7FF0000000000000)
  call void @classify(float 0xFFF0000000000000)
  call void @classify(float 0xFFF8000000000000)
  call void @classify(float 0x7FF4000000000000)
  ret i32 0
}
