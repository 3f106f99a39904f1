; Right rewrites whose two sides may well behave differently in one run. None may be called wrong.
; RUN: %status 5 env PATH= %build/bin/miniopt -w -j1 --timeout=1 --prove %s 2>&1 | FileCheck %s --implicit-check-not=wrong:

@g = global i32 0
@line = private constant [3 x i8] c"a\0A\00"
@word = private constant [2 x i8] c"a\00"
declare i32 @pure(i32) memory(none) willreturn nounwind
declare void @fills(ptr nocapture) memory(argmem: write) willreturn nounwind
declare void @unknown()
declare void @putint(i32)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

; CHECK: @src_overflow: tested on
define i1 @src_overflow(i8 %x) {
  %next = add nsw i8 %x, 1
  %r = icmp sgt i8 %next, %x
  ret i1 %r
}
define i1 @tgt_overflow(i8 %x) {
  ret i1 true
}

; CHECK: @src_freeze: tested on
define i8 @src_freeze() {
  %r = freeze i8 poison
  ret i8 %r
}
define i8 @tgt_freeze() {
  ret i8 42
}

; CHECK: @src_uninitialized: tested on
define i8 @src_uninitialized() {
  %slot = alloca i8
  %old = load i8, ptr %slot
  %r = or i8 %old, 1
  ret i8 %r
}
define i8 @tgt_uninitialized() {
  ret i8 -1
}

; CHECK: @src_nan: tested on
define float @src_nan(float %x) {
  %r = fmul float %x, 1.0
  ret float %r
}
define float @tgt_nan(float %x) {
  ret float %x
}

; CHECK: @src_nsz: tested on
define float @src_nsz(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}
define float @tgt_nsz(float %x) {
  ret float %x
}

; CHECK: @src_address: tested on
define i64 @src_address() {
  %slot = alloca i8
  %r = ptrtoint ptr %slot to i64
  ret i64 %r
}
define i64 @tgt_address() {
  %slot = alloca i64
  %r = ptrtoint ptr %slot to i64
  ret i64 %r
}

; CHECK: @src_noalias: tested on
define i32 @src_noalias(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_noalias(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  ret i32 1
}

; CHECK: @src_tbaa: tested on
define i32 @src_tbaa(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !1
  store float 2.0, ptr %q, !tbaa !3
  %r = load i32, ptr %p, !tbaa !1
  ret i32 %r
}
define i32 @tgt_tbaa(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !1
  store float 2.0, ptr %q, !tbaa !3
  ret i32 1
}

; CHECK: @src_pure: tested on
define i32 @src_pure(i32 noundef %x) {
  %a = call i32 @pure(i32 %x)
  %b = call i32 @pure(i32 %x)
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_pure(i32 noundef %x) {
  ret i32 0
}

; The division by zero that follows excuses what comes before it.
; CHECK: @src_later: tested on
define i32 @src_later(i32 noundef %x) {
  call void @putint(i32 %x) willreturn nounwind
  %r = udiv i32 1, %x
  ret i32 %r
}
define i32 @tgt_later(i32 noundef %x) {
  %r = udiv i32 1, %x
  call void @putint(i32 %x) willreturn nounwind
  ret i32 %r
}

; CHECK: @src_dead_write: unsupported
define void @src_dead_write() {
  %slot = alloca i32
  call void @fills(ptr %slot)
  ret void
}
define void @tgt_dead_write() {
  ret void
}

; CHECK: @src_puts: unsupported
define void @src_puts() {
  call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
define void @tgt_puts() {
  call i32 @puts(ptr @word)
  ret void
}

; Slow is not endless.
; CHECK: @src_slow: {{tested|unsupported}}
define void @src_slow() {
  ret void
}
define void @tgt_slow() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK: @src_captured: unsupported
define ptr @src_captured(ptr nocapture %p) {
  ret ptr %p
}
define ptr @tgt_captured(ptr nocapture %p) {
  ret ptr poison
}

; CHECK: @src_float_mode: tested
define float @src_float_mode(float %x) "no-signed-zeros-fp-math"="true" {
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt_float_mode(float %x) "no-signed-zeros-fp-math"="true" {
  ret float %x
}

; The load gives poison, which is not used.
; CHECK: @src_write_only: tested
define void @src_write_only(ptr %p) {
  %unused = load i32, ptr %p
  ret void
}
define void @tgt_write_only(ptr writeonly %p) {
  %unused = load i32, ptr %p
  ret void
}

; CHECK: @src_copy_is_gone: tested
define void @src_copy_is_gone(ptr %p, ptr %place) {
  store ptr %p, ptr %place
  store ptr null, ptr %place
  ret void
}
define void @tgt_copy_is_gone(ptr nocapture %p, ptr %place) {
  store ptr %p, ptr %place
  store ptr null, ptr %place
  ret void
}

; CHECK: @src_initializes: tested
define i32 @src_initializes(ptr initializes((0, 4), (8, 12)) %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_initializes(ptr initializes((0, 4), (8, 12)) %p) {
  %last = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %last
  ret i32 7
}

; CHECK: @src_by_reference: tested
define void @src_by_reference(ptr byref(i32) align 4 %p) {
  ret void
}
define void @tgt_by_reference(ptr byref(i32) align 4 %p) {
  %unused = load i32, ptr %p
  ret void
}

!0 = !{!"root"}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"float", !0, i64 0}
