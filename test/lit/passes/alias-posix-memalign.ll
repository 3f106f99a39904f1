; What `posix_memalign` puts in a slot is new memory, if one load is the only way out of the slot.
; RUN: miniopt -passes=function-attrs,gvn -verify-each %s | %valid | FileCheck %s

target datalayout = "e-p:64:64-i64:64"

@kept = global ptr null
declare i32 @posix_memalign(ptr, i64, i64)
declare i32 @other(ptr, i64, i64)

; CHECK-LABEL: define noalias ptr @wrapper(
define ptr @wrapper(i64 %n) {
  %slot = alloca ptr
  store ptr null, ptr %slot
  call i32 @posix_memalign(ptr %slot, i64 64, i64 %n)
  %p = load ptr, ptr %slot
  ret ptr %p
}

; CHECK-LABEL: define i32 @two(
; CHECK: ret i32 1
define i32 @two() {
  %a = alloca ptr
  %b = alloca ptr
  call i32 @posix_memalign(ptr %a, i64 64, i64 64)
  %p = load ptr, ptr %a
  call i32 @posix_memalign(ptr %b, i64 64, i64 64)
  %q = load ptr, ptr %b
  store i32 1, ptr %p
  store i32 2, ptr %q
  %x = load i32, ptr %p
  ret i32 %x
}

; If the call fails, the old pointer is still there.
; CHECK-LABEL: define ptr @fallback(
define ptr @fallback(ptr %old) {
  %slot = alloca ptr
  store ptr %old, ptr %slot
  call i32 @posix_memalign(ptr %slot, i64 64, i64 64)
  %p = load ptr, ptr %slot
  ret ptr %p
}

; CHECK-LABEL: define ptr @read_twice(
define ptr @read_twice() {
  %slot = alloca ptr
  call i32 @posix_memalign(ptr %slot, i64 64, i64 64)
  %copy = load ptr, ptr %slot
  store ptr %copy, ptr @kept
  %p = load ptr, ptr %slot
  ret ptr %p
}

; CHECK-LABEL: define ptr @foreign_slot(
define ptr @foreign_slot(ptr %slot) {
  call i32 @posix_memalign(ptr %slot, i64 64, i64 64)
  %p = load ptr, ptr %slot
  ret ptr %p
}

; CHECK-LABEL: define ptr @other_function(
define ptr @other_function() {
  %slot = alloca ptr
  call i32 @other(ptr %slot, i64 64, i64 64)
  %p = load ptr, ptr %slot
  ret ptr %p
}

; CHECK-LABEL: define ptr @not_the_library(
define ptr @not_the_library() {
  %slot = alloca ptr
  call i32 @posix_memalign(ptr %slot, i64 64, i64 64) nobuiltin
  %p = load ptr, ptr %slot
  ret ptr %p
}
