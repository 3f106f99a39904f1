; Each of these changes is wrong, and must not be proved, whether or not it is refuted. Where tests would
; find the mistake before the solver is asked, it lies behind a %key that they do not guess.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s --implicit-check-not='proved{{$}}'
@g = global ptr null
declare void @use(ptr)
declare void @tick(i32)
declare void @other()
declare i32 @peek(ptr) memory(argmem: read) nounwind willreturn
declare float @real(float)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @copy(ptr byval(i64) align 8)
declare float @llvm.vector.reduce.fmax.v2f32(<2 x float>)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define void @forward_as_tail(ptr %p) {
  tail call void @use(ptr %p)
  ret void
}
define i32 @get(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define void @increment(ptr noalias %to, ptr noalias %from) {
  %v = load i32, ptr %from
  %w = add i32 %v, 1
  store i32 %w, ptr %to
  ret void
}

; A freeze in a loop chooses anew in each round.
; CHECK: @src_freeze:
define void @src_freeze(i32 %x, i32 %n) {
entry:
  %f = freeze i32 %x
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @tick(i32 %f)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @tgt_freeze(i32 %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %f = freeze i32 %x
  call void @tick(i32 %f)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A callee needs what it is given to be alive.
; CHECK: @src_early_free:
define void @src_early_free(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  %p = call ptr @malloc(i64 4)
  call void @use(ptr captures(none) %p)
  call void @free(ptr %p)
  ret void
}
define void @tgt_early_free(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  call void @use(ptr captures(none) %p)
  ret void
}

; CHECK: @src_early_free_read:
define i32 @src_early_free_read() {
  %p = call ptr @malloc(i64 4)
  %r = call i32 @peek(ptr %p)
  call void @free(ptr %p)
  ret i32 %r
}
define i32 @tgt_early_free_read() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  %r = call i32 @peek(ptr %p)
  ret i32 %r
}

; An operand may be the address too.
; CHECK: @src_exchange:
define void @src_exchange(ptr %p, ptr %q, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  cmpxchg ptr %p, ptr %p, ptr %q seq_cst seq_cst
  ret void
}
define void @tgt_exchange(ptr %p, ptr %q, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  cmpxchg ptr %p, ptr %q, ptr %p seq_cst seq_cst
  ret void
}

; A loop with events makes progress, and still need not end.
; CHECK: @src_endless:
define void @src_endless(i32 %key) mustprogress {
entry:
  %hash = mul i32 %key, 1234567
  %again = icmp eq i32 %hash, 7654321
  br label %loop
loop:
  fence seq_cst
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @tgt_endless(i32 %key) mustprogress willreturn {
entry:
  %hash = mul i32 %key, 1234567
  %again = icmp eq i32 %hash, 7654321
  br label %loop
loop:
  fence seq_cst
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The callee may spin for ever.
; CHECK: @src_progress:
define void @src_progress() {
  call void @other()
  ret void
}
define void @tgt_progress() mustprogress {
  call void @other()
  ret void
}

; The callee of a tail call may not reach a local, however the call is encoded.
; CHECK: @src_tail_read:
define i32 @src_tail_read() {
  %a = alloca i32
  store i32 1, ptr %a
  %r = call i32 @peek(ptr %a)
  ret i32 %r
}
define i32 @tgt_tail_read() {
  %a = alloca i32
  store i32 1, ptr %a
  %r = tail call i32 @peek(ptr %a)
  ret i32 %r
}

; CHECK: @src_tail_expanded:
define i32 @src_tail_expanded() {
  ret i32 1
}
define i32 @tgt_tail_expanded() {
  %a = alloca i32
  store i32 1, ptr %a
  %r = tail call i32 @get(ptr %a)
  ret i32 %r
}

; CHECK: @src_tail_inlined:
define void @src_tail_inlined(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  %a = alloca i32
  call void @forward_as_tail(ptr %a)
  ret void
}
define void @tgt_tail_inlined(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  %a = alloca i32
  tail call void @use(ptr %a)
  ret void
}

; An expanded callee keeps its demands on the caller.
; CHECK: @src_noalias:
define void @src_noalias(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  ret void
}
define void @tgt_noalias(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  call void @increment(ptr %p, ptr %p)
  ret void
}

; Fast-math flags count on calls and on functions too.
; CHECK: @src_call_flag:
define float @src_call_flag(float %x) {
  %r = call float @real(float %x)
  ret float %r
}
define float @tgt_call_flag(float %x) {
  %r = call afn float @real(float %x)
  ret float %r
}

; CHECK: @src_call_nnan:
define float @src_call_nnan(float %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret float poison
rare:
  %r = call float @real(float %x)
  ret float %r
}
define float @tgt_call_nnan(float %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret float poison
rare:
  %r = call nnan float @real(float %x)
  ret float %r
}

; CHECK: @src_reduction_flag:
define float @src_reduction_flag(<2 x float> %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret float poison
rare:
  %r = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %x)
  ret float %r
}
define float @tgt_reduction_flag(<2 x float> %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret float poison
rare:
  %r = call nnan float @llvm.vector.reduce.fmax.v2f32(<2 x float> %x)
  ret float %r
}

; CHECK: @src_function_flag:
define float @src_function_flag(float %x) {
  %r = fadd float %x, 1.0
  ret float %r
}
define float @tgt_function_flag(float %x) "no-nans-fp-math"="true" {
  %r = fadd float %x, 1.0
  ret float %r
}

; A pointer can be copied in many ways.
; CHECK: @src_captured_as_number:
define i64 @src_captured_as_number(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret i64 poison
rare:
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
define i64 @tgt_captured_as_number(ptr captures(none) %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret i64 poison
rare:
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

; CHECK: @src_captured_by_comparing:
define i1 @src_captured_by_comparing(ptr %p, ptr %q) {
  %r = icmp ult ptr %p, %q
  ret i1 %r
}
define i1 @tgt_captured_by_comparing(ptr captures(none) %p, ptr %q) {
  %r = icmp ult ptr %p, %q
  ret i1 %r
}

; CHECK: @src_captured_in_local:
define void @src_captured_in_local(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}
define void @tgt_captured_in_local(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}

; CHECK: @src_written_through_copy:
define void @src_written_through_copy(ptr %p) {
  store ptr %p, ptr @g
  call void @other()
  ret void
}
define void @tgt_written_through_copy(ptr readonly %p) {
  store ptr %p, ptr @g
  call void @other()
  ret void
}

; Known functions are bound by attributes too.
; CHECK: @src_pure_allocator:
define ptr @src_pure_allocator() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}
define ptr @tgt_pure_allocator() memory(none) {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

; CHECK: @src_pure_fill:
define void @src_pure_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
  ret void
}
define void @tgt_pure_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr readonly %p, i8 0, i64 4, i1 false)
  ret void
}

; The program may stop at a volatile store.
; CHECK: @src_past_volatile:
define i32 @src_past_volatile(i32 %x) {
  store volatile ptr null, ptr @g
  %r = udiv i32 1, %x
  ret i32 %r
}
define i32 @tgt_past_volatile(i32 %x) {
  %r = udiv i32 1, %x
  store volatile ptr null, ptr @g
  ret i32 %r
}

; An ordered access may not gain a type.
; CHECK: @src_atomic_tag:
define i32 @src_atomic_tag(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}
define i32 @tgt_atomic_tag(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4, !tbaa !0
  ret i32 %r
}

; The caller aligns the copy.
; CHECK: @src_copy_alignment:
define i64 @src_copy_alignment(ptr byval(i64) align 4 %p) {
  %r = load i64, ptr %p, align 4
  ret i64 %r
}
define i64 @tgt_copy_alignment(ptr byval(i64) align 64 %p) {
  %r = load i64, ptr %p, align 64
  ret i64 %r
}

; One condition chooses for all lanes.
; CHECK: @src_lanes:
define <2 x i8> @src_lanes() {
  %r = select i1 undef, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_lanes() {
  ret <2 x i8> <i8 1, i8 4>
}

; The other bits of the byte of an i1 are open.
; CHECK: @src_bit:
define void @src_bit(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_bit(ptr %p) {
  store i1 true, ptr %p
  ret void
}

; A store leaves undef in the padding.
; CHECK: @src_padding:
define void @src_padding(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 3200, i1 false)
  ret void
}
define void @tgt_padding(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret void
rare:
  store [200 x { i8, i64 }] zeroinitializer, ptr %p
  ret void
}

; CHECK: @src_loaded_bit:
define i1 @src_loaded_bit(ptr %p) {
  %byte = load i8, ptr %p
  %r = trunc i8 %byte to i1
  ret i1 %r
}
define i1 @tgt_loaded_bit(ptr %p) {
  %r = load i1, ptr %p
  ret i1 %r
}

; A copy that is gone by the return is no capture, so the original is defined.
; CHECK: @src_lent:
define i32 @src_lent(ptr noundef captures(none) %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret i32 poison
rare:
  store ptr %p, ptr @g
  call void @other() nounwind
  store ptr null, ptr @g
  ret i32 1
}
define i32 @tgt_lent(ptr noundef captures(none) %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  ret i32 poison
rare:
  store ptr %p, ptr @g
  call void @other() nounwind
  store ptr null, ptr @g
  ret i32 2
}

!0 = !{!1, !1, i64 0}
!1 = !{!"float", !2, i64 0}
!2 = !{!"root"}
