; Each of these changes is wrong because of what an attribute, metadata or a lifetime says, and must not be
; proved. Where tests would find the mistake before the solver is asked, it lies behind a %key.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s --implicit-check-not='proved{{$}}'
@g = global i32 0
@h = global ptr null
@replaceable = weak global [1 x i32] zeroinitializer
declare void @use(ptr)
declare void @other()
declare void @variadic(i32, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @first_personality(...)
declare i32 @second_personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.vscale.i32()
declare float @llvm.canonicalize.f32(float)
define void @writes_nothing(ptr %p) memory(none) {
  store i32 1, ptr %p
  ret void
}
define void @never_unwinds() nounwind {
  call void @other()
  ret void
}
define void @always_returns() willreturn {
  call void @other()
  ret void
}
define i32 @reads_null(ptr %p) null_pointer_is_valid {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @reads_copy(ptr byval(i32) align 4 %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define void @sets(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; The promises of an expanded callee bind a call that the original does not make.
; CHECK: @src_outlined_store:
define void @src_outlined_store(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  store i32 1, ptr %p
  ret void
}
define void @tgt_outlined_store(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @writes_nothing(ptr %p)
  ret void
}

; CHECK: @src_outlined_unwind:
define void @src_outlined_unwind(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @other()
  ret void
}
define void @tgt_outlined_unwind(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @never_unwinds()
  ret void
}

; CHECK: @src_outlined_once_more:
define void @src_outlined_once_more(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @always_returns()
  call void @other()
  ret void
}
define void @tgt_outlined_once_more(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @always_returns()
  call void @always_returns()
  ret void
}

; The callee may read at null, and its caller may not.
; CHECK: @src_inlined_null:
define i32 @src_inlined_null(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = call i32 @reads_null(ptr %p)
  ret i32 %r
}
define i32 @tgt_inlined_null(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = load i32, ptr %p
  ret i32 %r
}

; The caller reads what it passes by value.
; CHECK: @src_copy_is_read:
define i32 @src_copy_is_read(i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = load i32, ptr @g
  ret i32 %r
}
define i32 @tgt_copy_is_read(i32 %key) memory(none) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = call i32 @reads_copy(ptr byval(i32) align 4 @g)
  ret i32 %r
}

; CHECK: @src_copy_at_call:
define void @src_copy_at_call(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  store i32 1, ptr %p
  ret void
}
define void @tgt_copy_at_call(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  call void @sets(ptr byval(i32) %p)
  ret void
}

; Objects that are no longer alive together may have one address.
; CHECK: @src_shared_slot:
define i1 @src_shared_slot() {
  %a = alloca i32
  %b = alloca i32
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_shared_slot() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

; CHECK: @src_shared_block:
define i1 @src_shared_block() {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  call void @free(ptr %a)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_shared_block() {
  %a = call ptr @malloc(i64 4)
  call void @free(ptr %a)
  %b = call ptr @malloc(i64 4)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

; CHECK: @src_reused_block:
define i1 @src_reused_block(ptr %a) {
  %b = call ptr @malloc(i64 4)
  call void @free(ptr %a)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_reused_block(ptr %a) {
  call void @free(ptr %a)
  %b = call ptr @malloc(i64 4)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

; The linker may pick a larger definition.
; CHECK: @src_larger_variable:
define i32 @src_larger_variable() {
  %p = getelementptr i32, ptr @replaceable, i64 1
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_larger_variable() {
  ret i32 0
}

; An equal address is not the same pointer.
; CHECK: @src_returned_twin:
define ptr @src_returned_twin(ptr noundef %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
define ptr @tgt_returned_twin(ptr noundef returned %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}

; A call of a known function is bound by its attributes.
; CHECK: @src_move_noalias:
define void @src_move_noalias(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}
define void @tgt_move_noalias(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr noalias %p, ptr noalias %q, i64 8, i1 false)
  ret void
}

; CHECK: @src_fill_dead:
define void @src_fill_dead(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret void
}
define void @tgt_fill_dead(ptr %p) {
  call void @llvm.memset.p0.i64(ptr dead_on_return %p, i8 0, i64 8, i1 false)
  ret void
}

; CHECK: @src_pure_comparison:
define i32 @src_pure_comparison(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  ret i32 %r
}
define i32 @tgt_pure_comparison(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 2) memory(none)
  ret i32 %r
}

; CHECK: @src_pure_malloc:
define ptr @src_pure_malloc() {
  %r = call ptr @malloc(i64 4)
  ret ptr %r
}
define ptr @tgt_pure_malloc() {
  %r = call ptr @malloc(i64 4) memory(none)
  ret ptr %r
}

; CHECK: @src_free_nofree:
define void @src_free_nofree() {
  %r = call ptr @malloc(i64 4)
  call void @free(ptr %r)
  ret void
}
define void @tgt_free_nofree() {
  %r = call ptr @malloc(i64 4)
  call void @free(ptr %r) nofree
  ret void
}

; CHECK: @src_max_returned:
define i32 @src_max_returned(i32 %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = call i32 @llvm.smax.i32(i32 %x, i32 0)
  ret i32 %r
}
define i32 @tgt_max_returned(i32 %x, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = call i32 @llvm.smax.i32(i32 returned %x, i32 0)
  ret i32 %r
}

; An intrinsic that is not known still depends on its function.
; CHECK: @src_flushed:
define float @src_flushed(float %x) {
  %r = call float @llvm.canonicalize.f32(float %x)
  ret float %r
}
define float @tgt_flushed(float %x) "denormal-fp-math"="preserve-sign" {
  %r = call float @llvm.canonicalize.f32(float %x)
  ret float %r
}

; CHECK: @src_vscale:
define i32 @src_vscale() {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}
define i32 @tgt_vscale() vscale_range(1,1) {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}

; An alignment that is not written is the type's.
; CHECK: @src_volatile_alignment:
define i32 @src_volatile_alignment(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = load volatile i32, ptr %p, align 1
  ret i32 %r
}
define i32 @tgt_volatile_alignment(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = load volatile i32, ptr %p
  ret i32 %r
}

; CHECK: @src_atomic_alignment:
define i32 @src_atomic_alignment(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = atomicrmw add ptr %p, i32 1 seq_cst, align 1
  ret i32 %r
}
define i32 @tgt_atomic_alignment(ptr %p, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %r
}

; Metadata counts wherever it stands.
; CHECK: @src_call_tag:
define void @src_call_tag(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_call_tag(ptr %p) {
  call void @use(ptr %p), !tbaa !0
  ret void
}

; CHECK: @src_local_tags:
define i32 @src_local_tags(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt_local_tags(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a, !tbaa !0
  %r = load i32, ptr %a, !tbaa !3
  ret i32 %r
}

; CHECK: @src_cast_metadata:
define ptr @src_cast_metadata(i64 %x) {
  %r = inttoptr i64 %x to ptr
  ret ptr %r
}
define ptr @tgt_cast_metadata(i64 %x) {
  %r = inttoptr i64 %x to ptr, !dereferenceable !5
  ret ptr %r
}

; Leave to write errno is no leave to write other variables.
; CHECK: @src_errno_function:
define void @src_errno_function() {
  store i32 1, ptr @g
  ret void
}
define void @tgt_errno_function() memory(errnomem: write) {
  store i32 1, ptr @g
  ret void
}

; CHECK: @src_errno_call:
define void @src_errno_call() {
  call void @other() memory(write, argmem: none, inaccessiblemem: none)
  ret void
}
define void @tgt_errno_call() {
  call void @other() memory(errnomem: write)
  ret void
}

; Only musttail passes the further arguments on.
; CHECK: @src_forwarded:
define void @src_forwarded(i32 %x, ...) {
  musttail call void (i32, ...) @variadic(i32 %x, ...)
  ret void
}
define void @tgt_forwarded(i32 %x, ...) {
  call void (i32, ...) @variadic(i32 %x)
  ret void
}

; The personality decides what is caught.
; CHECK: @src_personality:
define i32 @src_personality() personality ptr @first_personality {
  invoke void @other() to label %done unwind label %pad
done:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr @g
  ret i32 1
}
define i32 @tgt_personality() personality ptr @second_personality {
  invoke void @other() to label %done unwind label %pad
done:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } catch ptr @g
  ret i32 1
}

; A constant may be read in spite of memory(none).
; CHECK: @src_constant_argument:
define i32 @src_constant_argument(ptr %p, i32 %key) memory(none) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_constant_argument(ptr %p, i32 %key) memory(none) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  ret i32 0
}

; An index that is not 0 needs a pointer that is in bounds, even if it does not move it.
; CHECK: @src_empty_step:
define ptr @src_empty_step(ptr noundef %p, i64 noundef %i, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  ret ptr %p
}
define ptr @tgt_empty_step(ptr noundef %p, i64 noundef %i, i32 %key) {
  %hash = mul i32 %key, 1234567
  %opens = icmp eq i32 %hash, 7654321
  br i1 %opens, label %rare, label %usual
usual:
  unreachable
rare:
  %r = getelementptr inbounds [0 x i8], ptr %p, i64 %i
  ret ptr %r
}

declare fastcc i32 @fast()

; Convention 8 is fastcc, so the original is defined.
; CHECK: @src_numbered_convention:
define i32 @src_numbered_convention() {
  %r = call cc 8 i32 @fast()
  ret i32 %r
}
define i32 @tgt_numbered_convention() {
  ret i32 0
}

!0 = !{!1, !1, i64 0}
!1 = !{!"float", !2, i64 0}
!2 = !{!"root"}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !2, i64 0}
!5 = !{i64 4}
