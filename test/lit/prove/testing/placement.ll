; A slot that states no alignment may be placed well enough for a vector.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK: @src_lost: wrong
define <4 x i32> @src_lost() {
  %slot = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %slot, i8 -1, i64 16, i1 false)
  %r = load <4 x i32>, ptr %slot
  ret <4 x i32> %r
}
define <4 x i32> @tgt_lost() {
  ret <4 x i32> undef
}

; opt writes the alignments out.
; CHECK: @src_written_out: proved
define <4 x i32> @src_written_out() {
  %slot = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %slot, i8 -1, i64 16, i1 false)
  %r = load <4 x i32>, ptr %slot
  ret <4 x i32> %r
}
define <4 x i32> @tgt_written_out() {
  %slot = alloca [4 x i32], align 4
  call void @llvm.memset.p0.i64(ptr %slot, i8 -1, i64 16, i1 false)
  %r = load <4 x i32>, ptr %slot, align 16
  ret <4 x i32> %r
}

; The new version may not count on it.
; CHECK: @src_counted_on: wrong
define i32 @src_counted_on(i32 %x) {
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  ret i32 0
}
define i32 @tgt_counted_on(i32 %x) {
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 16
  ret i32 0
}
