; What gvn and licm learn from the attributes of parameters and allocators, and from where an address is given away.
; RUN: miniopt -gvn %s | %valid | %keeps %s
; RUN: miniopt -licm %s | %valid | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"
declare noalias ptr @allocate(i64) allockind("alloc,uninitialized") "alloc-family"="own"
declare noalias ptr @zeroed(i64) allockind("alloc,zeroed") "alloc-family"="own"
declare noalias ptr @grow(ptr allocptr, i64) allockind("realloc,uninitialized") "alloc-family"="own"
declare void @release(ptr allocptr) allockind("free") "alloc-family"="own"
declare void @unknown()
declare void @keep(ptr)
declare void @keepForReading(ptr captures(address, read_provenance))
declare void @keepAddress(ptr captures(address))
declare ptr @giveBack(ptr captures(ret: address, provenance))
declare i32 @setjmp(ptr) returns_twice

define i32 @givenAwayLater(ptr %p) {
  %a = alloca i32
  store i32 1, ptr %a
  %q = load ptr, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %gone = load i32, ptr %a
  call void @keep(ptr %a)
  ret i32 %gone
}

define void @givenAwayInEarlierRound(ptr %p) {
  %a = alloca i32
  br label %loop
loop:
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  call void @keep(ptr %a)
  br label %loop
}

define i32 @givenAwayBeforeSecondReturn(ptr %p) {
  %a = alloca i32
  %again = call i32 @setjmp(ptr %p)
  store i32 1, ptr %a
  call void @unknown()
  %kept = load i32, ptr %a
  call void @keep(ptr %a)
  ret i32 %kept
}

define i32 @after_keep(ptr %p) {
  %a = alloca i32
  call void @keep(ptr %a)
  store i32 1, ptr %a
  %q = load ptr, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @after_keepForReading(ptr %p) {
  %a = alloca i32
  call void @keepForReading(ptr %a)
  store i32 1, ptr %a
  %q = load ptr, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @after_keepAddress(ptr %p) {
  %a = alloca i32
  call void @keepAddress(ptr %a)
  store i32 1, ptr %a
  %q = load ptr, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @givenBack() {
  %a = alloca i32
  %q = call ptr @giveBack(ptr %a)
  store i32 1, ptr %a
  store i32 2, ptr %q
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @readThroughCopy(ptr %p) {
  %a = alloca i32
  call void @keepForReading(ptr %a)
  %q = load ptr, ptr %p
  %before = load i32, ptr %q
  store i32 1, ptr %a
  %kept = load i32, ptr %q
  ret i32 %kept
}

define i32 @sharedReference(ptr noalias readonly %a) {
  %first = load i32, ptr %a
  call void @keep(ptr %a)
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @onlyReadonly(ptr readonly %a) {
  %first = load i32, ptr %a
  call void @keep(ptr %a)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @onlyNoalias(ptr noalias %a) {
  %first = load i32, ptr %a
  call void @keep(ptr %a)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @freshZeros() {
  %a = call ptr @zeroed(i64 4)
  %gone = load i32, ptr %a
  ret i32 %gone
}

define i32 @grown(ptr %p) {
  %a = call ptr @grow(ptr %p, i64 4)
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @notTheBuiltin() {
  %a = call ptr @zeroed(i64 4) nobuiltin
  %kept = load i32, ptr %a
  ret i32 %kept
}

define i32 @invariant(ptr %a) {
  %first = load i32, ptr %a
  call void @keep(ptr %a)
  %gone = load i32, ptr %a, !invariant.load !{}
  ret i32 %gone
}

define i32 @invariantOfNewMemory() {
  %a = alloca i32
  call void @keep(ptr %a)
  %kept = load i32, ptr %a, !invariant.load !{}
  ret i32 %kept
}

; CHECK-LABEL: @dereferenceable(
; CHECK: %x =
; CHECK: loop:
define void @dereferenceable(ptr align 4 dereferenceable(4) %a, i1 %c, ptr noalias %out) {
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @tooFewBytes(
; CHECK: sometimes:
; CHECK: %x =
define void @tooFewBytes(ptr align 4 dereferenceable(3) %a, i1 %c, ptr noalias %out) {
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @notAligned(
; CHECK: sometimes:
; CHECK: %x =
define void @notAligned(ptr dereferenceable(4) %a, i1 %c, ptr noalias %out) {
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @mayBeFreed(
; CHECK: sometimes:
; CHECK: %x =
define void @mayBeFreed(ptr align 4 dereferenceable(4) %a, i1 %c, ptr noalias %out) {
  call void @unknown()
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @cannotBeFreed(
; CHECK: %x =
; CHECK: loop:
define void @cannotBeFreed(ptr noalias readonly align 4 dereferenceable(4) %a, i1 %c, ptr noalias %out) {
  call void @unknown()
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @promisesNotToRead(
; CHECK: sometimes:
; CHECK: %x =
define void @promisesNotToRead(ptr align 4 dereferenceable(4) %a, i1 %c, ptr noalias %out) memory(argmem: write) {
  br label %loop
loop:
  br i1 %c, label %sometimes, label %done
sometimes:
  %x = load i32, ptr %a
  store i32 %x, ptr %out
  br label %loop
done:
  ret void
}
