; What the solver knows of calls. Each right rewrite has a twin that is not.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s
@flag = global i8 0
declare void @bookkeeping() memory(inaccessiblemem: readwrite) nounwind willreturn
declare void @counting() memory(inaccessiblemem: readwrite) nounwind willreturn nofree
declare i32 @peek(ptr) memory(argmem: read) nounwind willreturn
declare i16 @echo(i16 returned, i16)
declare void @likely(i32)
declare void @rare(i32)
declare void @take(ptr)
declare ptr @keep(ptr)
declare void @panic() noreturn memory(none)
declare void @llvm.trap()
declare void @llvm.assume(i1)

; A callee with memory of its own may free the object. No test does that, but it must not be proved.
; CHECK: @src_sunk: tested
define i32 @src_sunk(ptr %p) {
  %r = load i32, ptr %p
  call void @bookkeeping()
  ret i32 %r
}
define i32 @tgt_sunk(ptr %p) {
  call void @bookkeeping()
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK: @src_sunk_nofree: proved{{$}}
define i32 @src_sunk_nofree(ptr %p) {
  %r = load i32, ptr %p
  call void @counting()
  ret i32 %r
}
define i32 @tgt_sunk_nofree(ptr %p) {
  call void @counting()
  %r = load i32, ptr %p
  ret i32 %r
}
; CHECK: @src_sunk_nofree_twin: wrong
define i32 @src_sunk_nofree_twin(ptr %p) {
  %r = load i32, ptr %p
  call void @counting()
  ret i32 %r
}
define i32 @tgt_sunk_nofree_twin(ptr %p) {
  call void @counting()
  %r = load i32, ptr %p, align 8
  ret i32 %r
}

; What is alive after a call was alive before it.
; CHECK: @src_hoisted: proved{{$}}
define i32 @src_hoisted(ptr %p) {
  call void @bookkeeping()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_hoisted(ptr %p) {
  %r = load i32, ptr %p
  call void @bookkeeping()
  ret i32 %r
}
; CHECK: @src_hoisted_twin: wrong
define i32 @src_hoisted_twin(ptr %p) {
  call void @bookkeeping()
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_hoisted_twin(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK: @src_reused: proved{{$}}
define i32 @src_reused(ptr %p) {
  %first = call i32 @peek(ptr %p)
  call void @bookkeeping()
  %r = call i32 @peek(ptr %p)
  ret i32 %r
}
define i32 @tgt_reused(ptr %p) {
  %r = call i32 @peek(ptr %p)
  call void @bookkeeping()
  ret i32 %r
}

; CHECK: @src_returned: proved{{$}}
define i16 @src_returned(i16 %x, i16 %y) {
  %r = call i16 @echo(i16 %x, i16 %y)
  ret i16 %r
}
define i16 @tgt_returned(i16 %x, i16 %y) {
  call i16 @echo(i16 %x, i16 %y)
  ret i16 %x
}
; CHECK: @src_returned_twin: wrong
define i16 @src_returned_twin(i16 %x, i16 %y) {
  %r = call i16 @echo(i16 %x, i16 %y)
  ret i16 %r
}
define i16 @tgt_returned_twin(i16 %x, i16 %y) {
  call i16 @echo(i16 %x, i16 %y)
  ret i16 %y
}

; A call through a pointer gets a direct call for its likeliest callee.
; CHECK: @src_promoted: proved{{$}}
define void @src_promoted(ptr %f) {
  call void %f(i32 7)
  ret void
}
define void @tgt_promoted(ptr %f) {
  %hit = icmp eq ptr %f, @likely
  br i1 %hit, label %direct, label %other
direct:
  call void @likely(i32 7)
  ret void
other:
  call void %f(i32 7)
  ret void
}
; CHECK: @src_promoted_twin: wrong
define void @src_promoted_twin(ptr %f) {
  call void %f(i32 7)
  ret void
}
define void @tgt_promoted_twin(ptr %f) {
  %hit = icmp ne ptr %f, @likely
  br i1 %hit, label %direct, label %other
direct:
  call void @rare(i32 7)
  ret void
other:
  call void %f(i32 7)
  ret void
}

; A trap does not return, also where the declaration does not say so.
; CHECK: @src_trap: proved{{$}}
define i32 @src_trap() {
  call void @llvm.trap()
  store i8 1, ptr @flag
  ret i32 1
}
define i32 @tgt_trap() {
  call void @llvm.trap()
  unreachable
}
; CHECK: @src_trap_twin: wrong
define i32 @src_trap_twin() {
  call void @llvm.trap()
  store i8 1, ptr @flag
  ret i32 1
}
define i32 @tgt_trap_twin() {
  unreachable
}

; A call that does not return is never redundant.
; CHECK: @src_panic_twin: wrong
define void @src_panic_twin() {
  call void @panic()
  unreachable
}
define void @tgt_panic_twin() {
  call void @llvm.trap()
  unreachable
}

; CHECK: @src_null: proved{{$}}
define void @src_null(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %yes, label %no
yes:
  call void @take(ptr %p)
  ret void
no:
  ret void
}
define void @tgt_null(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %yes, label %no
yes:
  call void @take(ptr null)
  ret void
no:
  ret void
}
; CHECK: @src_null_twin: wrong
define void @src_null_twin(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %yes, label %no
yes:
  call void @take(ptr %p)
  ret void
no:
  ret void
}
define void @tgt_null_twin(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %yes, label %no
yes:
  call void @take(ptr @flag)
  ret void
no:
  ret void
}

; The pointer lies 8 bytes after a multiple of 16.
; CHECK: @src_aligned: proved{{$}}
define i64 @src_aligned(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 8)]
  %r = load i64, ptr %p, align 1
  ret i64 %r
}
define i64 @tgt_aligned(ptr %p) {
  %r = load i64, ptr %p, align 8
  ret i64 %r
}
; CHECK: @src_aligned_twin: wrong
define i64 @src_aligned_twin(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 8)]
  %r = load i64, ptr %p, align 1
  ret i64 %r
}
define i64 @tgt_aligned_twin(ptr %p) {
  %r = load i64, ptr %p, align 16
  ret i64 %r
}

; CHECK: @src_assumed: proved{{$}}
define void @src_assumed(ptr %p) {
  store i16 0, ptr %p
  ret void
}
define void @tgt_assumed(ptr %p) {
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p), "noundef"(ptr %p), "dereferenceable"(ptr %p, i64 2)]
  store i16 0, ptr %p
  ret void
}
; CHECK: @src_assumed_twin: wrong
define void @src_assumed_twin(ptr %p) {
  store i16 0, ptr %p
  ret void
}
define void @tgt_assumed_twin(ptr %p) {
  call void @llvm.assume(i1 true) ["dereferenceable"(ptr %p, i64 3)]
  store i16 0, ptr %p
  ret void
}

; CHECK: @src_listed: proved{{$}}
define void @src_listed(ptr %f) {
  call void %f(i32 1), !callees !{ptr @likely}
  ret void
}
define void @tgt_listed(ptr %f) {
  call void @likely(i32 1)
  ret void
}
; CHECK: @src_listed_twin: wrong
define void @src_listed_twin(ptr %f) {
  call void %f(i32 1), !callees !{ptr @likely}
  ret void
}
define void @tgt_listed_twin(ptr %f) {
  call void @rare(i32 1)
  ret void
}

; A callee may return the local that it was given.
; CHECK: @src_handed_back_twin: wrong
define i1 @src_handed_back_twin() {
  %slot = alloca i32
  %back = call ptr @keep(ptr %slot)
  %r = icmp ne ptr %back, %slot
  ret i1 %r
}
define i1 @tgt_handed_back_twin() {
  %slot = alloca i32
  call ptr @keep(ptr %slot)
  ret i1 true
}

; CHECK: @src_ended: proved{{$}}
define dereferenceable(1) ptr @src_ended() {
  %slot = alloca i8
  ret ptr %slot
}
define dereferenceable(1) ptr @tgt_ended() {
  ret ptr @flag
}

; CHECK: @src_ends_twin: wrong
define dereferenceable(1) ptr @src_ends_twin() {
  ret ptr @flag
}
define dereferenceable(1) ptr @tgt_ends_twin() {
  %slot = alloca i8
  ret ptr %slot
}

; A function that only reads may not write its copy either.
; CHECK: @src_copy: proved{{$}}
define i8 @src_copy(ptr byval(i8) %p) {
  store i8 1, ptr %p
  ret i8 1
}
define i8 @tgt_copy(ptr byval(i8) %p) memory(read) {
  ret i8 1
}
; CHECK: @src_copy_twin: tested
define i8 @src_copy_twin(ptr byval(i8) %p) {
  store i8 1, ptr %p
  ret i8 1
}
define i8 @tgt_copy_twin(ptr byval(i8) %p) memory(read) {
  store i8 1, ptr %p
  ret i8 1
}

; The callee may read two regions, each of which must be alive.
; CHECK: @src_two_regions: proved{{$}}
define i32 @src_two_regions(ptr %p, i1 noundef %c) {
  %q = select i1 %c, ptr %p, ptr @flag
  %r = call i32 @peek(ptr %q)
  ret i32 %r
}
define i32 @tgt_two_regions(ptr %p, i1 noundef %c) {
  %byte = zext i1 %c to i8
  %is = icmp ugt i8 %byte, 0
  %q = select i1 %is, ptr %p, ptr @flag
  %r = call i32 @peek(ptr %q)
  ret i32 %r
}
