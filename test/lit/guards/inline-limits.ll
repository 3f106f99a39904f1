; RUN: miniopt -passes='inline<threshold=10;favour-loops>' --ignore-noinline --respect-optnone --explain -disable-output %s 2>&1 \
; RUN:   | FileCheck %s
; RUN: miniopt -passes='inline<threshold=0>,inline' --explain -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=AGAIN --implicit-check-not='@llvm.assume is not inlined'
; A call without arguments saves 6, and each argument 1 more.
@g = global [4 x i32] zeroinitializer
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.assume(i1)

define void @two_blocks() { br label %next  next: ret void }
define void @hinted() inlinehint { br label %next  next: ret void }
define internal void @called_once() { br label %next  next: ret void }
define internal void @called_twice() { br label %next  next: ret void }
define internal void @cold_once() cold { br label %next  next: ret void }
define void @visible_once() { br label %next  next: ret void }
define void @marked() noinline { ret void }
define void @unoptimized() noinline optnone { ret void }

; CHECK-DAG: @two_blocks is inlined, at a cost of -6 with a limit of 10 [inline in @limits]
; CHECK-DAG: @hinted is inlined, at a cost of -6 with a limit of 15
; CHECK-DAG: @called_once is inlined, at a cost of -6 with a limit of 3000
; CHECK-DAG: @called_twice is inlined, at a cost of -6 with a limit of 10
; CHECK-DAG: @cold_once is inlined, at a cost of -6 with a limit of 5
; CHECK-DAG: @visible_once is inlined, at a cost of -6 with a limit of 10
; CHECK-DAG: @marked is inlined
; CHECK-DAG: @unoptimized is not inlined: it is marked 'noinline'
define void @limits() {
  call void @two_blocks()
  call void @hinted()
  call void @called_once()
  call void @called_twice()
  call void @called_twice()
  call void @cold_once()
  call void @visible_once()
  call void @marked()
  call void @unoptimized()
  ret void
}

; CHECK-DAG: @two_blocks is inlined, at a cost of -6 with a limit of 30 [inline in @in_loop]
define void @in_loop() {
  br label %loop
loop:
  call void @two_blocks()
  br label %loop
}

define void @accesses(ptr %p, i64 %i) {
  %fixed = getelementptr i32, ptr %p, i64 1
  %x = load i32, ptr %fixed
  store i32 %x, ptr @g
  ret void
}
define void @markers(i1 %c) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.assume(i1 %c)
  ret void
}
define void @no_displacements(ptr %p, i32 %i) {
  %unused = add nsw i32 %i, 1
  %narrow = add nsw i32 %i, 2
  %direct = getelementptr i8, ptr %p, i32 %narrow
  %next = add nsw i32 %i, 3
  %unused_wide = sext i32 %next to i64
  %other = add nsw i32 %i, 4
  %stored = sext i32 %other to i64
  store i64 %stored, ptr %p
  %plain = sext i32 %i to i64
  %element = getelementptr i8, ptr %p, i64 %plain
  %unsigned = add nsw i32 %i, 5
  %zero_extended = zext i32 %unsigned to i64
  %far = getelementptr i8, ptr %p, i64 %zero_extended
  ret void
}

; An access to the caller's local is free, as are markers and constant offsets.
; CHECK-DAG: @accesses is inlined, at a cost of -7 with a limit of 15 [inline in @passes_local]
; CHECK-DAG: @accesses is inlined, at a cost of -6 with a limit of 15 [inline in @costs]
; CHECK-DAG: @markers is inlined, at a cost of -7
; CHECK-DAG: @no_displacements is inlined, at a cost of 5
; A second run weighs a call again.
; AGAIN: @no_displacements is inlined
define void @passes_local() {
  %local = alloca [2 x i32]
  call void @accesses(ptr %local, i64 0)
  ret void
}
define void @costs(ptr %p, i32 %i, i1 %c) {
  call void @accesses(ptr %p, i64 0)
  call void @markers(i1 %c)
  call void @no_displacements(ptr %p, i32 %i)
  ret void
}

define void @kilobyte() { alloca i8, i32 1024  ret void }
define void @megabyte() { alloca [1048576 x i8]  ret void }

; A recursion pays for its frame at every level.
; CHECK-DAG: @kilobyte is inlined, {{.*}} [inline in @frames]
; CHECK-DAG: @megabyte is not inlined: the caller's frame would grow too much
; CHECK-DAG: @kilobyte is not inlined: the caller's frame would grow too much [inline in @recursion]
define void @frames() {
  call void @kilobyte()
  call void @megabyte()
  ret void
}
define void @recursion() {
  call void @kilobyte()
  call void @recursion()
  ret void
}
