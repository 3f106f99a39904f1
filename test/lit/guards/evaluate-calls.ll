; RUN: miniopt -evaluate-calls --respect-optnone %s | %valid | FileCheck %s
@g = global i32 0
@fixed = constant i32 1
declare i32 @library(i32)
declare i32 @personality(...)

define i32 @same(i32 %n) {
  ret i32 %n
}
define i32 @unoptimized() noinline optnone {
  ret i32 1
}
define i32 @with_prologue() prologue i8 144 {
  ret i32 1
}
define i1 @is_original(ptr byval(i32) %copy) {
  %same = icmp eq ptr %copy, @fixed
  ret i1 %same
}
define i32 @calls_library() {
  %r = call i32 @library(i32 1)
  ret i32 1
}
define i32 @calls_pointer() {
  %r = call i32 null()
  ret i32 1
}
define i32 @stores() {
  store i32 1, ptr @g
  ret i32 1
}
define i32 @stores_itself() {
  store ptr @stores_itself, ptr @g
  ret i32 1
}
define i32 @ignores(i32 %n) {
  ret i32 1
}
define i32 @branches_on_inner_address() {
  %p = getelementptr i8, ptr @g, i64 1
  br label %next
next:
  %q = phi ptr [%p, %0]
  indirectbr ptr %q, [label %end]
end:
  ret i32 1
}
define i32 @stops() {
  unreachable
}
define i32 @throws() personality ptr @personality {
  resume i32 1
}
define i32 @jumps_away() {
  indirectbr ptr @g, [label %next]
next:
  ret i32 1
}
define i32 @invokes() personality ptr @personality {
  %r = invoke i32 @library(i32 1) to label %done unwind label %pad
done:
  ret i32 1
pad:
  landingpad i32 cleanup
  ret i32 1
}
define void @nothing() {
  ret void
}
define i32 @calls_nothing() {
  call void @nothing()
  ret i32 1
}
define ptr @gives_inner_address() {
  %p = getelementptr i8, ptr @g, i64 1
  ret ptr %p
}
define i1 @compares_inner_address() {
  %p = getelementptr i8, ptr @g, i64 1
  %same = icmp eq ptr %p, @g
  ret i1 %same
}
define i32 @branches_on_address() {
  switch i32 ptrtoint (ptr @g to i32), label %other [i32 4096, label %that]
that:
  ret i32 1
other:
  ret i32 2
}
define i32 @gives_undef() {
  ret i32 undef
}
define i32 @sinks(i32 %n) {
  %more = add i32 %n, 1
  %done = icmp eq i32 %n, 1000
  br i1 %done, label %bottom, label %deeper
bottom:
  ret i32 1
deeper:
  %r = call i32 @sinks(i32 %more)
  ret i32 %r
}
define i32 @spins() {
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: @evaluated(
; CHECK-NEXT: ret i32 4
define i32 @evaluated() {
  %r = call i32 @same(i32 4)
  ret i32 %r
}

; The call or the callee is more than its instructions show.
; CHECK-LABEL: @special(
; CHECK-COUNT-4: = call
; CHECK-NEXT: musttail call
define i32 @special(i32 %n) {
  call i32 @unoptimized()
  call i32 @with_prologue()
  call i1 @is_original(ptr byval(i32) @fixed)
  call i32 @same(i32 1) [ "deopt"() ]
  %r = musttail call i32 @same(i32 1)
  ret i32 %r
}

; Each has an effect, or leaves in another way than by `ret`.
; CHECK-LABEL: @effects(
; CHECK-COUNT-8: = call
define void @effects() {
  call i32 @calls_library()
  call i32 @calls_pointer()
  call i32 @stores()
  call i32 @stores_itself()
  call i32 @throws()
  call i32 @stops()
  call i32 @jumps_away()
  call i32 @invokes()
  ret void
}

; Each has a value that is neither a number nor a variable.
; CHECK-LABEL: @values(
; CHECK-COUNT-7: = call
define void @values() {
  call i32 @calls_nothing()
  call ptr @gives_inner_address()
  call i1 @compares_inner_address()
  call i32 @branches_on_address()
  call i32 @gives_undef()
  call i32 @ignores(i32 undef)
  call i32 @branches_on_inner_address()
  ret void
}

; Erasing an invoke would leave its block without an end.
; CHECK-LABEL: @as_invoke(
; CHECK-NEXT: invoke
define i32 @as_invoke() personality ptr @personality {
  %r = invoke i32 @same(i32 1) to label %done unwind label %pad
done:
  ret i32 %r
pad:
  landingpad i32 cleanup
  ret i32 0
}

; One is too deep, and the other never ends.
; CHECK-LABEL: @limits(
; CHECK-COUNT-2: call i32
define void @limits() {
  call i32 @sinks(i32 0)
  call i32 @spins()
  ret void
}

; In a cycle, another thread may be changing the callee: @odd is finished first, and must not read @even.
; CHECK-LABEL: define i1 @odd(
; CHECK: call i1 @even(i32 0)
define i1 @odd(i32 %n) {
  %r = call i1 @even(i32 0)
  ret i1 %r
}
; CHECK-LABEL: define i1 @even(
; CHECK: call i1 @odd(i32 1)
define i1 @even(i32 %n) noinline {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %yes, label %ask
yes:
  ret i1 true
ask:
  %r = call i1 @odd(i32 1)
  ret i1 %r
}

; No steps are spent on a call that has no result, or whose callee is not finished.
; CHECK-LABEL: define i32 @saves_steps(
; CHECK: ret i32 4
define i32 @saves_steps(i32 %n) {
entry:
  %spin = icmp eq i32 %n, 1
  br i1 %spin, label %loop, label %calls
loop:
  br label %loop
calls:
  call void @spins_without_result()
  call i32 @saves_steps(i32 1)
  %r = call i32 @same(i32 4)
  ret i32 %r
}
define void @spins_without_result() {
  br label %loop
loop:
  br label %loop
}
