; RUN: miniopt -always-inline %s | %valid | FileCheck %s
target triple = "x86_64-pc-linux-gnu"
@g = global i32 0
declare void @use(...)
declare void @safe() nounwind
declare void @on_stack(ptr inalloca(i32))
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.assume(i1)
declare void @llvm.coro.resume(ptr)
declare void @llvm.coro.await.suspend.void(ptr, ptr, ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare void @llvm.experimental.patchpoint.void(i64, i32, ptr, i32, ...)
declare void @llvm.experimental.stackmap(i64, i32, ...)
declare void @llvm.objc.release(ptr)

define void @tail_calls(ptr %p) alwaysinline {
  tail call void (...) @use(ptr %p)
  ret void
}
define void @tail_calls_with_copy(ptr byval(i32) %p) alwaysinline {
  tail call void (...) @use()
  ret void
}

; `tail` stays only if the outer call promised the same, and no copy has come into the frame.
; CHECK-LABEL: @tails(
; CHECK: {{^ *}}tail call void (...) @use(ptr %p)
; CHECK-NEXT: {{^ *}}call void (...) @use(ptr %local)
; CHECK: {{^ *}}call void (...) @use()
define void @tails(ptr %p) {
  %local = alloca i32
  tail call void @tail_calls(ptr %p)
  call void @tail_calls(ptr %local)
  tail call void @tail_calls_with_copy(ptr byval(i32) %p)
  ret void
}

define i1 @is_original(ptr byval(i32) %copy) alwaysinline {
  %same = icmp eq ptr %copy, @g
  ret i1 %same
}

; The parameter is the copy, also when the argument is a constant.
; CHECK-LABEL: @copies_constant(
; CHECK: icmp eq ptr %copy.i, @g
define i1 @copies_constant() {
  %r = call i1 @is_original(ptr byval(i32) @g)
  ret i1 %r
}

define void @allocates(i32 %n) alwaysinline {
  %array = alloca i32, i32 4
  %sized = alloca i32, i32 %n
  %arguments = alloca inalloca i32
  call void @on_stack(ptr inalloca(i32) %arguments)
  br label %later
later:
  %late = alloca i32
  ret void
}

; Only an alloca that was part of the callee's fixed frame joins the caller's.
; CHECK-LABEL: @allocas(
; CHECK-NEXT: %array.i = alloca i32, i32 4
; CHECK-NEXT: br label %loop
; CHECK: @llvm.stacksave
; CHECK-NEXT: %sized.i = alloca
; CHECK-NEXT: %arguments.i = alloca inalloca
; CHECK: %late.i = alloca
; CHECK-NEXT: @llvm.stackrestore
define void @allocas(i32 %n) {
  br label %loop
loop:
  call void @allocates(i32 %n)
  br label %loop
}

define i32 @switches(i32 %known, i32 %unknown) alwaysinline {
entry:
  switch i32 %unknown, label %second [i32 1, label %join  i32 2, label %join]
second:
  switch i32 %known, label %third [i32 1, label %join  i32 2, label %join  i32 3, label %dead]
dead:
  br label %join
third:
  br label %join
join:
  %r = phi i32 [1, %entry], [1, %entry], [2, %second], [2, %second], [3, %dead], [4, %third]
  ret i32 %r
}

; A phi keeps one entry for each edge that is left.
; CHECK-LABEL: @folds_to_join(
; CHECK: phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %second.i ]{{$}}
; CHECK-LABEL: @folds_away_from_join(
; CHECK: phi i32 [ 1, %entry ], [ 1, %entry ], [ 4, %third.i ]{{$}}
define i32 @folds_to_join(i32 %n) {
entry:
  %r = call i32 @switches(i32 1, i32 %n)
  ret i32 %r
}
define i32 @folds_away_from_join(i32 %n) {
entry:
  %r = call i32 @switches(i32 9, i32 %n)
  ret i32 %r
}

define i32 @never_returns() alwaysinline {
  unreachable
}

; CHECK-LABEL: @has_no_result(
; CHECK-NEXT: unreachable
define i32 @has_no_result() {
  %r = call i32 @never_returns()
  ret i32 %r
}

define void @may_throw(ptr %p) alwaysinline gc "statepoint-example" {
  call void @safe()
  call void asm sideeffect "unwind", ""()
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 0, i32 0)
  call void asm sideeffect unwind "call thrower", ""()
  call void @llvm.coro.resume(ptr %p)
  call void @llvm.coro.await.suspend.void(ptr %p, ptr %p, ptr @use)
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  call void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 0, i32 16, ptr null, i32 0)
  call void (...) @use()
  ret void
}

; All that can throw must reach the handler, and nothing else may be invoked.
; CHECK-LABEL: @catches(
; CHECK: call void @safe()
; CHECK: call void asm sideeffect "unwind"
; CHECK: call {{.*}} @llvm.experimental.stackmap
; CHECK: invoke void asm sideeffect unwind
; CHECK: invoke void @llvm.coro.resume
; CHECK: invoke void @llvm.coro.await.suspend
; CHECK: invoke {{.*}} @llvm.experimental.gc.statepoint
; CHECK: invoke {{.*}} @llvm.experimental.patchpoint
; CHECK: invoke void (...) @use()
define void @catches(ptr %p) gc "statepoint-example" personality ptr @personality {
  invoke void @may_throw(ptr %p) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  ret void
done:
  ret void
}

define void @cleans_up() alwaysinline personality ptr @personality {
  invoke void (...) @use() to label %done unwind label %inner
inner:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  ret void
}

; The inner pad must stop what the outer one catches, and then goes on in the handler.
; CHECK-LABEL: @catches_after_cleanup(
; CHECK: inner.i:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr @g
; CHECK-NOT: resume
; CHECK: ret i32
define i32 @catches_after_cleanup() personality ptr @personality {
entry:
  invoke void @cleans_up() to label %done unwind label %pad
pad:
  %state = phi i32 [1, %entry]
  landingpad { ptr, i32 } catch ptr @g
  ret i32 %state
done:
  ret i32 0
}

define void @releases(ptr %p, i1 %c) alwaysinline {
  store i32 0, ptr %p
  call void @llvm.assume(i1 %c)
  call void @llvm.objc.release(ptr %p)
  call void @llvm.coro.resume(ptr %p)
  call void @safe()
  ret void
}

; In a funclet, whatever becomes a call must name it.
; CHECK-LABEL: @in_funclet(
; CHECK: call void @llvm.assume(i1 %c){{$}}
; CHECK-NEXT: call void @llvm.objc.release(ptr %p) [ "funclet"(token %token) ]
; CHECK-NEXT: call void @llvm.coro.resume(ptr %p) [ "funclet"(token %token) ]
; CHECK-NEXT: call void @safe() [ "funclet"(token %token) ]
; CHECK-NEXT: invoke void (...) @use(ptr %p) [ "funclet"(token %token) ]
; CHECK-NEXT: unwind label %outer
define void @in_funclet(ptr %p, i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void (...) @use() to label %done unwind label %pad
pad:
  %token = cleanuppad within none []
  call void @releases(ptr %p, i1 %c) [ "funclet"(token %token) ]
  invoke void @tail_calls(ptr %p) [ "funclet"(token %token) ] to label %end unwind label %outer
end:
  cleanupret from %token unwind label %outer
outer:
  %last = cleanuppad within none []
  cleanupret from %last unwind to caller
done:
  ret void
}

; In a `strictfp` function every call says so.
; CHECK-LABEL: @strict(
; CHECK: call void (...) @use(ptr %p) [[STRICT:#[0-9]+]]
; CHECK: attributes [[STRICT]] = { strictfp }
define void @strict(ptr %p) strictfp {
  call void @tail_calls(ptr %p) strictfp
  ret void
}
