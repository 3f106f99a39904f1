; RUN: miniopt -passes='sroa<modify-cfg>' -mtriple=x86_64-linux-gnu %s | %valid | FileCheck %s --check-prefixes=CHECK,LITTLE
; RUN: miniopt -sroa -mtriple=powerpc64-linux-gnu %s | %valid | FileCheck %s --check-prefixes=CHECK,BIG
; RUN: miniopt -sroa %s | %valid | FileCheck %s --check-prefix=NO-TARGET
%pair = type { i32, i32 }
declare void @use(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @fields
; CHECK-NEXT: ret i32 %y
define i32 @fields(i32 %x, i32 %y) {
  %p = alloca %pair
  %second = getelementptr %pair, ptr %p, i32 0, i32 1
  store i32 %x, ptr %p
  store i32 %y, ptr %second
  %v = load i32, ptr %second
  ret i32 %v
}

; CHECK-LABEL: @coerced
; LITTLE: [[LOW:%.*]] = trunc i64 %packed to i32
; BIG: [[HIGH:%.*]] = lshr i64 %packed, 32
; BIG: [[LOW:%.*]] = trunc i64 [[HIGH]] to i32
; CHECK: ret i32 [[LOW]]
; NO-TARGET-LABEL: @coerced
; NO-TARGET-NEXT: alloca
define i32 @coerced(i64 %packed) {
  %p = alloca %pair
  store i64 %packed, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @union
; CHECK-NEXT: bitcast float %f to i32
define i32 @union(float %f) {
  %u = alloca { float }
  store float %f, ptr %u
  %v = load i32, ptr %u
  ret i32 %v
}

; CHECK-LABEL: @transfers
; CHECK-NEXT: ret i32 16843009
define i32 @transfers() {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  %at = getelementptr i32, ptr %b, i64 2
  %v = load i32, ptr %at
  ret i32 %v
}

; CHECK-LABEL: @stay
; CHECK-NEXT: %escapes = alloca %pair
; CHECK-NEXT: %indexed = alloca [2 x i32]
; CHECK-NEXT: %volatile = alloca %pair
; CHECK-NEXT: %overrun = alloca %pair
; CHECK-NEXT: %anySize = alloca %pair
define void @stay(i64 %i) {
  %escapes = alloca %pair
  %indexed = alloca [2 x i32]
  %volatile = alloca %pair
  %overrun = alloca %pair
  %anySize = alloca %pair
  call void @use(ptr %escapes)
  %at = getelementptr i32, ptr %indexed, i64 %i
  store i32 0, ptr %at
  store volatile i32 0, ptr %volatile
  store i128 0, ptr %overrun
  call void @llvm.memset.p0.i64(ptr %anySize, i8 0, i64 %i, i1 false)
  ret void
}
