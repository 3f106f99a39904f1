; Up to LLVM 21, a marker reaches its slot through casts. After a load it would no longer revive that slot.
; RUN: miniopt -reg2mem %s | %valid | FileCheck %s
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare void @use(i8*)

; CHECK-LABEL: again:
; CHECK-NEXT: %first = getelementptr [4 x i8], [4 x i8]* %bytes,
; CHECK: load i8*
define void @f() {
  %slot = alloca i32
  %bytes = bitcast i32* %slot to [4 x i8]*
  %early = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %early)
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %early)
  br label %again
again:
  %first = getelementptr [4 x i8], [4 x i8]* %bytes, i64 0, i64 0
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %first)
  call void @use(i8* %early)
  ret void
}
