; A copy may change the type of what a buffer holds, so the two buffers must stay two.
; RUN: miniopt -passes=memcpyopt -verify-each %s | %valid | FileCheck %s
; RUN: sed "s/, !tbaa.*//" %s | miniopt -passes=memcpyopt | FileCheck %s --check-prefix=UNTAGGED

target datalayout = "e-p:64:64-i64:64"
define void @put(ptr nocapture %p, i64 %i) {
  %q = getelementptr float, ptr %p, i64 %i
  store float 1.0, ptr %q, !tbaa !{!3, !3, i64 0}
  ret void
}
define i32 @get(ptr nocapture readonly %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %q, !tbaa !{!2, !2, i64 0}
  ret i32 %x
}

; CHECK-LABEL: @merged(
; CHECK: @get(ptr %b
; UNTAGGED-LABEL: @merged(
; UNTAGGED-NOT: memcpy
; UNTAGGED: ret i32
define i32 @merged(i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 4
  store i32 0, ptr %a
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %x = call i32 @get(ptr %b, i64 0)
  ret i32 %x
}

; CHECK-LABEL: @wrapped(
; CHECK: @put(ptr %a
; UNTAGGED-LABEL: @wrapped(
; UNTAGGED: @put(ptr %b
define i32 @wrapped(i64 %i) {
  %a = alloca { [16 x i8] }, align 4
  %b = alloca { [16 x i8] }, align 4
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %x = call i32 @get(ptr %b, i64 0)
  ret i32 %x
}

; CHECK-LABEL: @passed(
; CHECK: @get(ptr noalias %b
; UNTAGGED-LABEL: @passed(
; UNTAGGED: @get(ptr noalias %a
define i32 @passed(ptr noalias %a) {
  %b = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  %x = call i32 @get(ptr noalias %b, i64 0)
  ret i32 %x
}

; The tags would say that the load does not read the store.
; CHECK-LABEL: @bytesOfTwoTypes(
; CHECK: store i32 5, ptr %x{{$}}
; CHECK: load float, ptr %y{{$}}
define float @bytesOfTwoTypes(i64 %i, i64 %j) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  %x = getelementptr i32, ptr %a, i64 %i
  store i32 5, ptr %x, !tbaa !{!2, !2, i64 0}
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  %y = getelementptr float, ptr %b, i64 %j
  %v = load float, ptr %y, !tbaa !{!3, !3, i64 0}
  ret float %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
