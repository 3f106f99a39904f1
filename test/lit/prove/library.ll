; What the solver knows of the C library, and of memory. Each right rewrite has a twin that is not.
; RUN: %status 4 miniopt --prove --timeout=120 %s | grep '^@' | FileCheck %s
@greeting = constant [6 x i8] c"hi\00ho\00"
@first = external global i32
@second = external global i32
@default = weak constant i8 3
@open = external global [0 x i32]
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare i32 @ffs(i32)
declare i32 @bcmp(ptr, ptr, i64)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare double @fabs(double)
declare double @llvm.fabs.f64(double)
declare i32 @llvm.cttz.i32(i32, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare void @llvm.memset.p0i8.i64(ptr, i8, i64, i32, i1)

; CHECK: @src_known_length: proved{{$}}
define i64 @src_known_length() {
  %r = call i64 @strlen(ptr getelementptr (i8, ptr @greeting, i64 3))
  ret i64 %r
}
define i64 @tgt_known_length() {
  ret i64 2
}
; CHECK: @src_known_length_twin: wrong
define i64 @src_known_length_twin() {
  %r = call i64 @strlen(ptr getelementptr (i8, ptr @greeting, i64 3))
  ret i64 %r
}
define i64 @tgt_known_length_twin() {
  ret i64 3
}

; CHECK: @src_empty: proved{{$}}
define i1 @src_empty(ptr %s) {
  %length = call i64 @strlen(ptr %s)
  %r = icmp ne i64 %length, 0
  ret i1 %r
}
define i1 @tgt_empty(ptr %s) {
  %c = load i8, ptr %s
  %r = icmp ne i8 %c, 0
  ret i1 %r
}
; CHECK: @src_empty_twin: wrong
define i1 @src_empty_twin(ptr %s) {
  %length = call i64 @strlen(ptr %s)
  %r = icmp ne i64 %length, 0
  ret i1 %r
}
define i1 @tgt_empty_twin(ptr %s) {
  %c = load i8, ptr %s
  %r = icmp sgt i8 %c, 0
  ret i1 %r
}

; CHECK: @src_memcmp: proved{{$}}
define i1 @src_memcmp(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %r = icmp slt i32 %order, 0
  ret i1 %r
}
define i1 @tgt_memcmp(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = icmp ult i8 %a, %b
  ret i1 %r
}
; CHECK: @src_memcmp_twin: wrong
define i1 @src_memcmp_twin(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %r = icmp slt i32 %order, 0
  ret i1 %r
}
define i1 @tgt_memcmp_twin(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = icmp slt i8 %a, %b
  ret i1 %r
}

; CHECK: @src_itself: proved{{$}}
define i32 @src_itself(ptr %p, i3 %few) {
  %n = zext i3 %few to i64
  %r = call i32 @bcmp(ptr %p, ptr %p, i64 %n)
  ret i32 %r
}
define i32 @tgt_itself(ptr %p, i3 %few) {
  ret i32 0
}
; CHECK: @src_itself_twin: wrong
define i32 @src_itself_twin(ptr %p, i3 %few) {
  %n = zext i3 %few to i64
  %r = call i32 @bcmp(ptr %p, ptr %p, i64 %n)
  ret i32 %r
}
define i32 @tgt_itself_twin(ptr %p, i3 %few) {
  ret i32 1
}

; CHECK: @src_nothing_written: proved{{$}}
define void @src_nothing_written(ptr %file) {
  call i64 @fwrite(ptr @greeting, i64 0, i64 2, ptr %file)
  ret void
}
define void @tgt_nothing_written(ptr %file) {
  ret void
}

; CHECK: @src_written_twin: unsupported
define void @src_written_twin(ptr %file) {
  call i64 @fwrite(ptr @greeting, i64 1, i64 2, ptr %file)
  ret void
}
define void @tgt_written_twin(ptr %file) {
  ret void
}

; CHECK: @src_elsewhere: proved{{$}}
define i1 @src_elsewhere(ptr %p) {
  %slot = alloca i16
  %r = icmp ne ptr %slot, %p
  ret i1 %r
}
define i1 @tgt_elsewhere(ptr %p) {
  ret i1 true
}
; CHECK: @src_elsewhere_twin: wrong
define i1 @src_elsewhere_twin(ptr %p) {
  %slot = alloca i16
  %r = icmp ne ptr %slot, %p
  ret i1 %r
}
define i1 @tgt_elsewhere_twin(ptr %p) {
  ret i1 false
}

; Another definition may be linked.
; CHECK: @src_weak_twin: wrong
define i8 @src_weak_twin() {
  %r = load i8, ptr @default
  ret i8 %r
}
define i8 @tgt_weak_twin() {
  ret i8 3
}

; A tail call may not touch the locals. No test shows that.
; CHECK: @src_tail: tested
define i8 @src_tail() {
  %slot = alloca i8
  call void @llvm.memset.p0i8.i64(ptr %slot, i8 1, i64 1, i32 1, i1 false)
  ret i8 1
}
define i8 @tgt_tail() {
  %slot = alloca i8
  tail call void @llvm.memset.p0i8.i64(ptr %slot, i8 1, i64 1, i32 1, i1 false)
  ret i8 1
}

; CHECK: @src_implied_alignment_twin: wrong
define void @src_implied_alignment_twin(ptr %p) {
  store i32 1, ptr %p, align 2
  ret void
}
define void @tgt_implied_alignment_twin(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK: @src_ffs: proved{{$}}
define i32 @src_ffs(i32 noundef %x) {
  %r = call i32 @ffs(i32 %x)
  ret i32 %r
}
define i32 @tgt_ffs(i32 noundef %x) {
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 true)
  %place = add i32 %zeros, 1
  %none = icmp eq i32 %x, 0
  %r = select i1 %none, i32 0, i32 %place
  ret i32 %r
}
; CHECK: @src_ffs_twin: wrong
define i32 @src_ffs_twin(i32 noundef %x) {
  %r = call i32 @ffs(i32 %x)
  ret i32 %r
}
define i32 @tgt_ffs_twin(i32 noundef %x) {
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  %r = add i32 %zeros, 1
  ret i32 %r
}

; CHECK: @src_fabs: proved{{$}}
define double @src_fabs(double %x) {
  %r = call double @fabs(double %x)
  ret double %r
}
define double @tgt_fabs(double %x) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}
; CHECK: @src_fabs_twin: wrong
define double @src_fabs_twin(double %x) {
  %r = call double @fabs(double %x)
  ret double %r
}
define double @tgt_fabs_twin(double %x) {
  ret double %x
}

; CHECK: @src_realloc: proved{{$}}
define i8 @src_realloc(i8 %x) {
  %small = call ptr @malloc(i64 2)
  store i8 %x, ptr %small
  %large = call ptr @realloc(ptr %small, i64 9)
  %r = load i8, ptr %large
  call void @free(ptr %large)
  ret i8 %r
}
define i8 @tgt_realloc(i8 %x) {
  ret i8 %x
}
; CHECK: @src_realloc_twin: wrong
define i8 @src_realloc_twin(i8 %x) {
  %small = call ptr @malloc(i64 2)
  store i8 %x, ptr %small
  %large = call ptr @realloc(ptr %small, i64 9)
  %r = load i8, ptr %large
  call void @free(ptr %large)
  ret i8 %r
}
define i8 @tgt_realloc_twin(i8 %x) {
  ret i8 0
}

; To free null does nothing.
; CHECK: @src_free: proved{{$}}
define void @src_free(ptr noundef %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %done, label %some
some:
  call void @free(ptr %p)
  br label %done
done:
  ret void
}
define void @tgt_free(ptr noundef %p) {
  call void @free(ptr %p)
  ret void
}
; CHECK: @src_free_twin: wrong
define void @src_free_twin(ptr noundef %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %done, label %some
some:
  call void @free(ptr %p)
  br label %done
done:
  ret void
}
define void @tgt_free_twin(ptr noundef %p) {
  call void @free(ptr %p)
  call void @free(ptr %p)
  ret void
}

; Up to LLVM 6, the alignment was an argument.
; CHECK: @src_old_memset: proved{{$}}
define void @src_old_memset(ptr %p) {
  store i32 -1, ptr %p, align 2
  ret void
}
define void @tgt_old_memset(ptr %p) {
  call void @llvm.memset.p0i8.i64(ptr %p, i8 -1, i64 4, i32 2, i1 false)
  ret void
}
; CHECK: @src_old_memset_twin: wrong
define void @src_old_memset_twin(ptr %p) {
  store i32 -1, ptr %p, align 2
  ret void
}
define void @tgt_old_memset_twin(ptr %p) {
  call void @llvm.memset.p0i8.i64(ptr %p, i8 -1, i64 4, i32 4, i1 false)
  ret void
}

; CHECK: @src_mask: proved{{$}}
define ptr @src_mask(ptr align 4 %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %r
}
define ptr @tgt_mask(ptr align 4 %p) {
  ret ptr %p
}
; CHECK: @src_mask_twin: wrong
define ptr @src_mask_twin(ptr align 4 %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %r
}
define ptr @tgt_mask_twin(ptr align 4 %p) {
  ret ptr null
}

; CHECK: @src_apart: proved{{$}}
define i1 @src_apart() {
  %r = icmp eq ptr @first, @second
  ret i1 %r
}
define i1 @tgt_apart() {
  ret i1 false
}
; CHECK: @src_apart_twin: wrong
define i1 @src_apart_twin() {
  %r = icmp eq ptr @first, @second
  ret i1 %r
}
define i1 @tgt_apart_twin() {
  ret i1 true
}

; An array that is declared without a length has some.
; CHECK: @src_open_twin: wrong
define i32 @src_open_twin() {
  %r = load i32, ptr getelementptr (i32, ptr @open, i64 2)
  ret i32 %r
}
define i32 @tgt_open_twin() {
  ret i32 5
}

; A store may be added only where it is known to be allowed.
; CHECK: @src_writable: proved{{$}}
define void @src_writable(ptr writable dereferenceable(1) %p) {
  ret void
}
define void @tgt_writable(ptr writable dereferenceable(1) %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 1, i1 false)
  ret void
}

; CHECK: @src_read_only_twin: wrong
define void @src_read_only_twin(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_read_only_twin(ptr dereferenceable(1) %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 1, i1 false)
  ret void
}

; CHECK: @src_restored: proved{{$}}
define void @src_restored(ptr %p) {
  %old = load i16, ptr %p
  store i16 %old, ptr %p
  ret void
}
define void @tgt_restored(ptr %p) {
  ret void
}
; CHECK: @src_restored_twin: wrong
define void @src_restored_twin(ptr %p) {
  %old = load i16, ptr %p
  store i16 %old, ptr %p
  ret void
}
define void @tgt_restored_twin(ptr %p) {
  store i16 0, ptr %p
  ret void
}

; CHECK: @src_moved: proved{{$}}
define void @src_moved(ptr %p, ptr %q) {
  %word = load i64, ptr %p
  store i64 %word, ptr %q
  ret void
}
define void @tgt_moved(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)
  ret void
}
; CHECK: @src_moved_twin: wrong
define void @src_moved_twin(ptr %p, ptr %q) {
  %word = load i64, ptr %p
  store i64 %word, ptr %q
  ret void
}
define void @tgt_moved_twin(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 7, i1 false)
  ret void
}

; CHECK: @src_huge: proved{{$}}
define ptr @src_huge() {
  %r = call ptr @malloc(i64 -1)
  ret ptr %r
}
define ptr @tgt_huge() {
  ret ptr null
}
; CHECK: @src_huge_twin: wrong
define ptr @src_huge_twin() {
  %r = call ptr @malloc(i64 -1)
  ret ptr %r
}
define ptr @tgt_huge_twin() {
  ret ptr poison
}

; The bytes may be those of a pointer, which an integer does not carry. No test shows that.
; CHECK: @src_stripped: tested
define void @src_stripped(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 1, i1 false)
  ret void
}
define void @tgt_stripped(ptr %p, ptr %q) {
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  ret void
}
