; Undef, freeze and the other things that the IR leaves open. Each right rewrite has a twin that is not.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s
declare float @llvm.fmuladd.f32(float, float, float)

; A value that may be undef can become one of its members, but not the other way round.
; CHECK: @src_member: proved{{$}}
define i32 @src_member(i32 %x) {
  %r = xor i32 %x, %x
  ret i32 %r
}
define i32 @tgt_member(i32 %x) {
  ret i32 0
}

; CHECK: @src_no_member_twin: wrong
define i32 @src_no_member_twin(i32 %x) {
  ret i32 0
}
define i32 @tgt_no_member_twin(i32 %x) {
  %r = and i32 %x, 1
  %s = sub i32 %r, %r
  ret i32 %s
}

; CHECK: @src_fewer_uses: proved{{$}}
define i32 @src_fewer_uses(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, %y
  %b = and i32 %x, %z
  %r = or i32 %a, %b
  ret i32 %r
}
define i32 @tgt_fewer_uses(i32 %x, i32 %y, i32 %z) {
  %a = or i32 %y, %z
  %r = and i32 %a, %x
  ret i32 %r
}

; CHECK: @src_more_uses_twin: wrong
define i8 @src_more_uses_twin(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}
define i8 @tgt_more_uses_twin(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; The original may go either way, and no third.
; CHECK: @src_fork: proved{{$}}
define i8 @src_fork() {
  %c = freeze i1 poison
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_fork() {
  ret i8 1
}
; CHECK: @src_fork_twin: wrong
define i8 @src_fork_twin() {
  %c = freeze i1 poison
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_fork_twin() {
  ret i8 3
}

; CHECK: @src_other_fork: proved{{$}}
define i8 @src_other_fork() {
  %c = freeze i1 poison
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_other_fork() {
  ret i8 2
}

; CHECK: @src_wide_fork: proved{{$}}
define i8 @src_wide_fork() {
  %any = freeze i8 poison
  %c = icmp eq i8 %any, 9
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_wide_fork() {
  ret i8 1
}
; CHECK: @src_wide_fork_twin: wrong
define i8 @src_wide_fork_twin() {
  %any = freeze i8 poison
  %c = icmp eq i8 %any, 9
  br i1 %c, label %one, label %two
one:
  ret i8 1
two:
  ret i8 2
}
define i8 @tgt_wide_fork_twin() {
  ret i8 3
}

; No number is greater than the greatest.
; CHECK: @src_extreme: proved{{$}}
define i1 @src_extreme(i8 %x) {
  %r = icmp ugt i8 undef, %x
  ret i1 %r
}
define i1 @tgt_extreme(i8 %x) {
  ret i1 false
}
; CHECK: @src_extreme_twin: wrong
define i1 @src_extreme_twin(i8 %x) {
  %r = icmp ugt i8 undef, %x
  ret i1 %r
}
define i1 @tgt_extreme_twin(i8 %x) {
  ret i1 true
}

; CHECK: @src_remainder: proved{{$}}
define i8 @src_remainder() {
  %r = urem i8 undef, 4
  ret i8 %r
}
define i8 @tgt_remainder() {
  ret i8 3
}
; CHECK: @src_remainder_twin: wrong
define i8 @src_remainder_twin() {
  %r = urem i8 undef, 4
  ret i8 %r
}
define i8 @tgt_remainder_twin() {
  ret i8 4
}

; CHECK: @src_fusion: proved{{$}}
define float @src_fusion(float noundef %x, float noundef %y) {
  %r = call float @llvm.fmuladd.f32(float %x, float %x, float %y)
  ret float %r
}
define float @tgt_fusion(float noundef %x, float noundef %y) {
  %square = fmul float %x, %x
  %r = fadd float %square, %y
  ret float %r
}
; CHECK: @src_fusion_twin: wrong
define float @src_fusion_twin(float noundef %x, float noundef %y) {
  %r = call float @llvm.fmuladd.f32(float %x, float %x, float %y)
  ret float %r
}
define float @tgt_fusion_twin(float noundef %x, float noundef %y) {
  %square = fmul float %x, %x
  %r = fsub float %square, %y
  ret float %r
}
