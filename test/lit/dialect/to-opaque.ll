; RUN: miniopt --pointers=opaque %s | %valid | FileCheck %s
; RUN: echo '@g = global i1 icmp eq (i8* @h, i8* null) @h = extern_weak global i8' | %status 1 miniopt --pointers=opaque | grep "'icmp' in an initializer"
%pair = type { i32*, i8* }
@g = global i32 0
; CHECK: %pair = type { ptr, ptr }
; CHECK: @p = global ptr @g
@p = global i8* bitcast (i32* @g to i8*)

; CHECK-LABEL: define i64 @f(ptr byval(%pair) %0, ptr %bytes)
; CHECK: call void @llvm.memset.p0.i64(ptr %bytes
; CHECK: call void @llvm.memset.p0.i64(ptr @g
; CHECK: [[LOW:%.*]] = and i64 ptrtoint (ptr @g to i64), 7
; CHECK: ret i64 [[LOW]]
define i64 @f(%pair* byval, i8* %bytes) {
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 4, i1 false)
  call void @llvm.memset.p0i32.i64(i32* @g, i8 0, i64 4, i1 false)
  ret i64 and (i64 ptrtoint (i32* @g to i64), i64 7)
}

; CHECK: declare void @llvm.memset.p0.i64
; CHECK-NOT: declare
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @llvm.memset.p0i32.i64(i32*, i8, i64, i1)
