; Objects and bytes that dse finds dead: each store that is to stay has a check.
; RUN: miniopt -dse %s | %valid | FileCheck %s --implicit-check-not=store --implicit-check-not='call void @llvm.memset'
target triple = "x86_64-unknown-linux-gnu"
declare noalias ptr @allocate(i64) allockind("alloc,uninitialized") "alloc-family"="own"
declare noalias ptr @zeroed(i64) allockind("alloc,zeroed") "alloc-family"="own"
declare noalias ptr @grow(ptr allocptr, i64) allockind("realloc,uninitialized") "alloc-family"="own"
declare void @release(ptr allocptr) allockind("free") "alloc-family"="own"
declare void @foreign(ptr allocptr) allockind("free") "alloc-family"="other"
declare ptr @malloc(i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @read(ptr captures(none))
declare void @panic() noreturn
declare void @use(i1)

; CHECK-LABEL: @tested(
; CHECK-NEXT: @use(i1 false)
; CHECK-NEXT: ret
define void @tested() {
  %p = call ptr @allocate(i64 8)
  %failed = icmp eq ptr %p, null
  call void @use(i1 %failed)
  store ptr %p, ptr %p
  call void @release(ptr %p)
  ret void
}

; CHECK-LABEL: @testedInC(
; CHECK-NEXT: @malloc
define void @testedInC() {
  %p = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %p, null
  call void @use(i1 %failed)
  ret void
}

; CHECK-LABEL: @otherFamily(
; CHECK-NEXT: @allocate
define void @otherFamily() {
  %p = call ptr @allocate(i64 8)
  call void @foreign(ptr %p)
  ret void
}

; CHECK-LABEL: @heldElsewhere(
; CHECK-NEXT: @allocate
; CHECK-NEXT: store
define void @heldElsewhere(ptr %to) {
  %p = call ptr @allocate(i64 8)
  store ptr %p, ptr %to
  ret void
}

; CHECK-LABEL: @released(
; CHECK-NEXT: store i8 1, ptr %q
; CHECK: store i8 3
define void @released(ptr noalias %p, ptr %q) {
  store i8 1, ptr %q
  store i8 2, ptr %p
  call void @release(ptr %p)
  store i8 3, ptr %q
  ret void
}

; CHECK-LABEL: @coveredByTwo(
; CHECK-COUNT-2: store
define void @coveredByTwo(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  store i32 1, ptr %p
  %rest = getelementptr i8, ptr %p, i64 4
  store i32 2, ptr %rest
  ret void
}

; CHECK-LABEL: @coveredInPart(
; CHECK: call void @llvm.memset
; CHECK-COUNT-2: store
define void @coveredInPart(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 9, i1 false)
  store i32 1, ptr %p
  %rest = getelementptr i8, ptr %p, i64 4
  store i32 2, ptr %rest
  ret void
}

; CHECK-LABEL: @ownCopies(
; CHECK-NEXT: store i8 3
define void @ownCopies(ptr byval(i8) %a, ptr dead_on_return %b, ptr %c) {
  store i8 1, ptr %a
  store i8 2, ptr %b
  store i8 3, ptr %c
  ret void
}

; CHECK-LABEL: @beforeAPanic(
; CHECK: store i8 2
define void @beforeAPanic(i1 %c) {
  %a = alloca i8
  call void @read(ptr %a)
  store i8 1, ptr %a
  br i1 %c, label %fail, label %fine
fail:
  call void @panic()
  unreachable
fine:
  store i8 2, ptr %a
  call void @read(ptr %a)
  ret void
}

declare i32 @releaseWithStatus(ptr allocptr) allockind("free") "alloc-family"="own"

; CHECK-LABEL: @statusUsed(
; CHECK: call i32 @releaseWithStatus
define i32 @statusUsed() {
  %p = call ptr @allocate(i64 8)
  %status = call i32 @releaseWithStatus(ptr %p)
  ret i32 %status
}

declare noalias ptr @aligned_alloc(i64 allocalign, i64) allockind("alloc,uninitialized,aligned") "alloc-family"="malloc"

; CHECK-LABEL: @alignmentTested(
; CHECK: ret i1 %failed
define i1 @alignmentTested(i64 %alignment) {
  %p = call ptr @aligned_alloc(i64 %alignment, i64 64)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}
