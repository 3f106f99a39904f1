; RUN: miniopt -inline-recursion %s | %valid | FileCheck %s
; RUN: miniopt -inline-recursion --ignore-noinline %s | FileCheck %s --check-prefix=IGNORED
; RUN: miniopt -passes='inline-recursion<threshold=7>' %s | FileCheck %s --check-prefix=LIMITED
declare void @use(...)
declare i32 @personality(...)
declare i32 @setjmp(ptr) returns_twice

; Two levels are inlined; one, if there is no room for more.
; CHECK-LABEL: define void @plain(
; CHECK-COUNT-3: @use()
; CHECK-NEXT: call void @plain()
; LIMITED-LABEL: define void @plain(
; LIMITED-COUNT-2: @use()
; LIMITED-NEXT: call void @plain()
define void @plain() {
  call void (...) @use()
  call void @plain()
  ret void
}

; CHECK-LABEL: define void @marked(
; CHECK-NEXT: @use()
; CHECK-NEXT: @marked()
; IGNORED-LABEL: define void @marked(
; IGNORED-COUNT-3: @use()
; IGNORED-LABEL: define void @copies(
define void @marked() noinline {
  call void (...) @use()
  call void @marked()
  ret void
}

; Each level would add to the frame.
; CHECK-LABEL: define void @copies(
; CHECK-NEXT: call void @copies(
define void @copies(ptr byval(i32) %p) {
  call void @copies(ptr byval(i32) %p)
  ret void
}

; Its call may go to another body.
; CHECK-LABEL: define weak void @replaceable(
; CHECK-NEXT: @use()
; CHECK-NEXT: @replaceable()
define weak void @replaceable() {
  call void (...) @use()
  call void @replaceable()
  ret void
}

; A copy of the block would have no address.
; CHECK-LABEL: define void @labelled(
; CHECK: @use(
; CHECK-NEXT: @labelled()
define void @labelled() {
  br label %label
label:
  call void (...) @use(ptr blockaddress(@labelled, %label))
  call void @labelled()
  ret void
}

; The prologue runs at each level.
; CHECK-LABEL: define void @with_prologue(
; CHECK-NEXT: @use()
; CHECK-NEXT: @with_prologue()
define void @with_prologue() prologue i8 144 {
  call void (...) @use()
  call void @with_prologue()
  ret void
}

; These ask to stay small.
; CHECK-LABEL: define void @small(
; CHECK-NEXT: @use()
; CHECK-NEXT: @small()
; CHECK-LABEL: define void @smallest(
; CHECK-NEXT: @use()
; CHECK-NEXT: @smallest()
define void @small() optsize {
  call void (...) @use()
  call void @small()
  ret void
}
define void @smallest() minsize {
  call void (...) @use()
  call void @smallest()
  ret void
}

; What stops any inlining stops this too.
; CHECK-LABEL: define void @returns_twice(
; CHECK-NEXT: @setjmp(
; CHECK-NEXT: call void @returns_twice()
define void @returns_twice() {
  call i32 @setjmp(ptr null)
  call void @returns_twice()
  ret void
}

; An invoke is left alone.
; CHECK-LABEL: define void @invokes(
; CHECK-NEXT: @use()
; CHECK-NEXT: invoke void @invokes()
define void @invokes() personality ptr @personality {
  call void (...) @use()
  invoke void @invokes() to label %done unwind label %pad
pad:
  landingpad i32 cleanup
  ret void
done:
  ret void
}
