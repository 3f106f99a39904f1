; Each wrapper turns its call down, mostly since it saves space. A caller of the wrapper has room for it.
; RUN: miniopt -passes='inline<favour-loops>' %s | %valid | FileCheck %s
; RUN: miniopt -always-inline %s | FileCheck %s --check-prefix=FORCED
target triple = "x86_64-unknown-linux-gnu"
declare void @use(...)

define void @work(ptr %p) {
  call void (...) @use(ptr %p)  call void (...) @use()  call void (...) @use()
  ret void
}
define void @wrapsWork(ptr %p) optsize alwaysinline { call void @work(ptr %p)  ret void }

; CHECK-LABEL: @getsConstant(
; CHECK-NEXT: @use(ptr null)
; FORCED-LABEL: @getsConstant(
; FORCED-NEXT: call void @work(
define void @getsConstant() { call void @wrapsWork(ptr null)  ret void }

; CHECK-LABEL: @getsNothingNew(
; CHECK-NEXT: call void @work(
define void @getsNothingNew(ptr %p) { call void @wrapsWork(ptr %p)  ret void }

define void @wrapsWithLocal() optsize { %local = alloca i32  call void @work(ptr %local)  ret void }

; CHECK-LABEL: @hadTheLocalBefore(
; CHECK: call void @work(
define void @hadTheLocalBefore() { call void @wrapsWithLocal()  ret void }

; Such a loop has no block that all rounds are known to pass.
; CHECK-LABEL: @twoLatches(
; CHECK: @use(ptr %p)
define void @twoLatches(ptr %p, i1 %c) {
  br label %loop
loop:
  call void @work(ptr %p)
  br i1 %c, label %loop, label %again
again:
  br label %loop
}

define void @marked(i32 %x) noinline { ret void }
define void @ping(i32 %x) { call void (...) @use()  call void @pong(i32 %x)  ret void }
define void @pong(i32 %x) noinline { call void @ping(i32 %x)  ret void }
define void @forced(i32 %x) alwaysinline "target-features"="+avx" { ret void }
define internal void @calledOnce(i32 %x) "target-features"="+avx" {
  call void (...) @use()  call void (...) @use()  call void (...) @use()
  ret void
}
define void @wrapsOthers(i32 %x) optsize alwaysinline {
  call void @marked(i32 %x)
  call void @ping(i32 %x)
  call void @forced(i32 %x)
  ret void
}
define void @wrapsLastCall(i32 %x) alwaysinline { call void @calledOnce(i32 %x)  ret void }

; CHECK-LABEL: @neverWeighedAgain(
; CHECK-NEXT: call void @marked(
; CHECK-NEXT: call void @ping(
; CHECK-NEXT: call void @forced(
define void @neverWeighedAgain() "target-features"="+avx" { call void @wrapsOthers(i32 1)  ret void }

; CHECK-LABEL: @copyOfLastCall(
; CHECK-NEXT: call void @calledOnce(
define void @copyOfLastCall() optsize "target-features"="+avx" { call void @wrapsLastCall(i32 1)  ret void }

define void @fifth(i32 %x) { call void (...) @use()  call void (...) @use()  call void (...) @use()  ret void }
define void @fourth(i32 %x) optsize { call void (...) @use()  call void (...) @use()  call void @fifth(i32 %x)  ret void }
define void @third(i32 %x) optsize { call void (...) @use()  call void (...) @use()  call void @fourth(i32 %x)  ret void }
define void @second(i32 %x) optsize { call void (...) @use()  call void (...) @use()  call void @third(i32 %x)  ret void }
define void @first(i32 %x) optsize { call void (...) @use()  call void (...) @use()  call void @second(i32 %x)  ret void }

; CHECK-LABEL: @fourLevelsDown(
; CHECK: call void @fifth(i32 1)
define void @fourLevelsDown() { call void @first(i32 1)  ret void }
