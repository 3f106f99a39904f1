; Up to LLVM 21, a lifetime marker on what is not seen to be a slot kills nothing, and must not come to.
; RUN: miniopt -mem2reg %s | %valid | FileCheck %s --implicit-check-not='call void @llvm.lifetime'
; RUN: miniopt -verify %s | grep -c 'call void @llvm.lifetime' | grep -x 10
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare void @use(i8*)
@global = global i8 0

; CHECK-LABEL: @hidden(
; CHECK: call void @llvm.lifetime.start.p0i8(i64 8, i8* %slot)
; CHECK: call void @llvm.lifetime.end.p0i8(i64 8, i8* %slot)
define void @hidden(i8* %parameter) {
  %slot = alloca i8, i32 8
  %holder = alloca i8*
  store i8* %slot, i8** %holder
  %loaded = load i8*, i8** %holder
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %slot)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %loaded)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %parameter)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* @global)
  call void @use(i8* %slot)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %slot)
  ret void
}

; The back end may see through these, so the slot's own markers go too.
; CHECK-LABEL: @merged(
define void @merged(i1 %c) {
  %slot = alloca i8, i32 8
  %same = select i1 %c, i8* %slot, i8* %slot
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %slot)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %slot)
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %same)
  call void @use(i8* %slot)
  ret void
}

; CHECK-LABEL: @indexed(
define void @indexed(i64 %index) {
  %slot = alloca i8, i32 8
  %part = getelementptr i8, i8* %slot, i64 %index
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %part)
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %part)
  call void @use(i8* %slot)
  ret void
}
