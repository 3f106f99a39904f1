; RUN: miniopt -deadargelim --respect-optnone %s | %valid | FileCheck %s
; These guards hold for argpromotion too.
target triple = "x86_64-pc-linux-gnu"
module asm "call from_assembly"
@table = global ptr @in_table
declare void @keep(ptr)
declare void @use(i32)
declare void @other(i32)
declare i32 @llvm.experimental.deoptimize.i32(...)

; CHECK: define internal void @dead()
define internal i32 @dead(i32 %n) {
  call void @use(i32 0)
  ret i32 0
}

; Other modules call it.
; CHECK: @visible(i32 %n)
define void @visible(i32 %n) {
  ret void
}

; Its address is in a table.
; CHECK: @in_table(i32 %n)
define internal void @in_table(i32 %n) {
  ret void
}

; Its address is stored, as the first operand.
; CHECK: @stored(i32 %n)
define internal void @stored(i32 %n) {
  ret void
}

; Its address is an argument, though of a call of itself.
; CHECK: @given_itself(ptr %f, i32 %n)
define internal void @given_itself(ptr %f, i32 %n) {
  call void @keep(ptr %f)
  ret void
}

; It is called with another type.
; CHECK: @miscalled(i32 %n)
define internal void @miscalled(i32 %n) {
  ret void
}

; Assembly calls it.
; CHECK: @from_assembly(i32 %n)
define internal void @from_assembly(i32 %n) {
  ret void
}

; The back end calls it for `llvm.memset`.
; CHECK: define internal ptr @memset(ptr %p, i32 %byte, i64 %size)
define internal ptr @memset(ptr %p, i32 %byte, i64 %size) {
  ret ptr %p
}

; `va_start` counts on the named parameters.
; CHECK: @variadic(i32 %n, ...)
define internal void @variadic(i32 %n, ...) {
  ret void
}

; Its assembly reads the registers.
; CHECK: @naked(i32 %n)
define internal void @naked(i32 %n) naked {
  call void asm sideeffect "ret", ""()
  unreachable
}

; So may its prologue.
; CHECK: @with_prologue(i32 %n)
define internal void @with_prologue(i32 %n) prologue i8 144 {
  ret void
}

; Splitting a coroutine counts on its type, in both spellings.
; CHECK: @coroutine(i32 %n)
; CHECK: @old_coroutine(i32 %n)
define internal void @coroutine(i32 %n) presplitcoroutine {
  ret void
}
define internal void @old_coroutine(i32 %n) "coroutine.presplit"="0" {
  ret void
}

; It asks to be left alone.
; CHECK: @unoptimized(i32 %n)
define internal void @unoptimized(i32 %n) noinline optnone {
  ret void
}

; Each of these names a parameter by its position, or needs it to be there.
; CHECK: @sized(i64 %n, i64 %size)
; CHECK: @sized_at_call(i64 %n, i64 %size)
; CHECK: @frees(ptr allocptr %p)
; CHECK: @broker(i32 %n, ptr %f)
define internal ptr @sized(i64 %n, i64 %size) allocsize(1) {
  ret ptr null
}
define internal ptr @sized_at_call(i64 %n, i64 %size) {
  ret ptr null
}
define internal void @frees(ptr allocptr %p) allockind("free") {
  ret void
}
define internal void @broker(i32 %n, ptr %f) !callback !{!{i64 1, i1 false}} {
  call void %f()
  ret void
}

; The caller sets up such arguments in ways of their own.
; CHECK: @in_alloca(ptr inalloca(i32) %p)
; CHECK: @set_aside(ptr preallocated(i32) %p)
; CHECK: @swift(ptr swifterror %p)
define internal void @in_alloca(ptr inalloca(i32) %p) {
  ret void
}
define internal void @set_aside(ptr preallocated(i32) %p) {
  ret void
}
define internal void @swift(ptr swifterror %p) {
  ret void
}

; Both ends of a `musttail` call must have one type.
; CHECK: @jumped_to(i32 %n)
; CHECK: @jumps(i32 %n)
define internal void @jumped_to(i32 %n) {
  ret void
}
define internal void @jumps(i32 %n) {
  musttail call void @other(i32 0)
  ret void
}
define void @jumps_inside(i32 %n) {
  musttail call void @jumped_to(i32 0)
  ret void
}

; It must return what `deoptimize` gives.
; CHECK: define internal i32 @deoptimizes()
define internal i32 @deoptimizes() {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %r
}

; A rebuilt call would lose the bundle's operands.
; CHECK: @bundled(i32 %n)
define internal void @bundled(i32 %n) {
  ret void
}

; Each parameter is passed on, but in another place or to another function.
; CHECK: @swaps(i32 %a, i32 %b, i32 %c)
define internal void @swaps(i32 %a, i32 %b, i32 %c) {
  call void @swaps(i32 %c, i32 %a, i32 %b)
  ret void
}
; CHECK: @hands_on(i32 %n)
define internal void @hands_on(i32 %n) {
  call void @use(i32 %n)
  ret void
}

; Another function returns its result.
; CHECK: define internal i32 @result_returned()
define internal i32 @result_returned() {
  ret i32 1
}

; It uses its own result.
; CHECK: define internal i32 @result_used_inside()
define internal i32 @result_used_inside() {
  %r = call i32 @result_used_inside()
  call void @use(i32 %r)
  ret i32 1
}

; The name of the vector variant lists the parameters.
; CHECK: @has_variant(i32 %n)
define internal void @has_variant(i32 %n) "vector-function-abi-variant"="_ZGV_LLVM_N2v_has_variant(wide)" {
  ret void
}

; `returned` goes with the result, and stays with it.
; CHECK: define internal void @returns_argument(i32 %n)
; CHECK: define internal i32 @still_returns_argument(i32 returned %n)
define internal i32 @returns_argument(i32 returned %n) {
  ret i32 %n
}
define internal i32 @still_returns_argument(i32 %unused, i32 returned %n) {
  ret i32 %n
}

define i32 @caller(ptr %p) {
  store ptr @stored, ptr %p
  call void @given_itself(ptr @given_itself, i32 0)
  call void @miscalled(i64 0)
  call ptr @sized_at_call(i64 0, i64 8) allocsize(1)
  call void @bundled(i32 0) [ "deopt"(i32 1) ]
  call i32 @returns_argument(i32 1)
  %same = call i32 @still_returns_argument(i32 0, i32 1)
  call void @use(i32 %same)
  %r = call i32 @result_returned()
  ret i32 %r
}
