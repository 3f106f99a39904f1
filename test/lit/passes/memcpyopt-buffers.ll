; A copy may change the type of what a buffer holds, so the two buffers must stay two.
; RUN: miniopt -passes=memcpyopt -verify-each %s | %valid | FileCheck %s
; RUN: sed "s/, !tbaa.*//" %s | miniopt -passes=memcpyopt | FileCheck %s --check-prefix=UNTAGGED

target datalayout = "e-p:64:64-i64:64"
%struct.buffer = type { [8 x i8], i64 }
%union.number = type { double }
%struct.unions = type { [2 x %union.number] }
%struct.plain = type { float, i32, i64 }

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

; CHECK-LABEL: @bufferInStruct(
; CHECK: @put(ptr %a
define i32 @bufferInStruct(i64 %i) {
  %a = alloca %struct.buffer, align 8
  %b = alloca %struct.buffer, align 8
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %x = call i32 @get(ptr %b, i64 0)
  ret i32 %x
}

; CHECK-LABEL: @unionInStruct(
; CHECK: @put(ptr %a
define i32 @unionInStruct(i64 %i) {
  %a = alloca %struct.unions, align 8
  %b = alloca %struct.unions, align 8
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %x = call i32 @get(ptr %b, i64 0)
  ret i32 %x
}

; Each member has one type.
; CHECK-LABEL: @plainStruct(
; CHECK: @put(ptr %b
define i32 @plainStruct(i64 %i) {
  %a = alloca %struct.plain, align 8
  %b = alloca %struct.plain, align 8
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %x = call i32 @get(ptr %b, i64 0)
  ret i32 %x
}

; The union may be read as another member.
; CHECK-LABEL: @intoUnion(
; CHECK: @put(ptr %a
define i32 @intoUnion(i64 %i) {
  %a = alloca double, align 8
  %b = alloca %union.number, align 8
  call void @put(ptr %a, i64 %i)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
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
