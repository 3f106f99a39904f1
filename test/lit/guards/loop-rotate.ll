; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s
declare void @use(...)
declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
@label = global ptr blockaddress(@address_taken, %loop)
declare void @throws(ptr swifterror)
declare void @together() convergent
declare i32 @setjmp(ptr) returns_twice
declare token @llvm.coro.save(ptr)
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare void @takes(ptr preallocated(i32))
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare void @llvm.donothing()

; Only a two-way test moves.
; CHECK-LABEL: @switch_on_top(
; CHECK: entry:
; CHECK-NOT: switch
; CHECK: loop:
define void @switch_on_top(i32 %a) {
entry:
  br label %loop
loop:
  switch i32 %a, label %body [ i32 0, label %end ]
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; The branch on top is not the test.
; CHECK-LABEL: @top_does_not_leave(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @top_does_not_leave(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %latch
body:
  call void (...) @use()
  br i1 %d, label %end, label %latch
latch:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; It has a test there already.
; CHECK-LABEL: @test_at_bottom(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @test_at_bottom(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br i1 %d, label %loop, label %end
end:
  ret void
}

; Only an empty block follows the last test.
; CHECK-LABEL: @test_near_bottom(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @test_near_bottom(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br i1 %d, label %end, label %latch
latch:
  br label %loop
end:
  ret void
}

; The block must stay what it is.
; CHECK-LABEL: @address_taken(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @address_taken(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; The copy would cost too much.
; CHECK-LABEL: @large_header(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @large_header(i32 %a, i1 %c) {
entry:
  br label %loop
loop:
  call void (...) @use(i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a, i32 %a)
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; The threads that meet here would change.
; CHECK-LABEL: @convergent(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @convergent(i1 %c) {
entry:
  br label %loop
loop:
  call void @together()
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; A jump back has one target.
; CHECK-LABEL: @returns_twice(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @returns_twice(i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %again = call i32 @setjmp(ptr %p)
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; It may define a label.
; CHECK-LABEL: @assembly(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @assembly(i1 %c) {
entry:
  br label %loop
loop:
  call void asm sideeffect "here: nop", ""()
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; A token names one instruction.
; CHECK-LABEL: @token(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @token(i1 %c) {
entry:
  br label %loop
loop:
  %saved = call token @llvm.coro.save(ptr null)
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; A setup belongs to one call.
; CHECK-LABEL: @preallocated(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @preallocated(i1 %c) {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %argument = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  br label %loop
loop:
  call void @takes(ptr preallocated(i32) %argument) [ "preallocated"(token %setup) ]
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  br label %loop
end:
  ret void
}

; A phi of two slots could not be promoted.
; CHECK-LABEL: @slot(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @slot(i1 %c) {
entry:
  br label %loop
loop:
  %slot = alloca i32
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  store i32 0, ptr %slot
  br label %loop
end:
  ret void
}

; The marker cannot take a phi of the two slots.
; CHECK-LABEL: @marked_slot(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @marked_slot(i1 %c) {
entry:
  br label %loop
loop:
  %slot = alloca i32
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %loop
end:
  ret void
}

; Nor can a swifterror argument.
; CHECK-LABEL: @error_slot(
; CHECK: entry:
; CHECK-NOT: br i1
; CHECK: loop:
; CHECK: body:
define void @error_slot(i1 %c) {
entry:
  br label %loop
loop:
  %error = alloca swifterror ptr
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  call void @throws(ptr swifterror %error)
  br label %loop
end:
  ret void
}

; A scope that is declared before the loop holds in all rounds, and stays. Other intrinsics are copied.
; CHECK-LABEL: @outer_scope(
; CHECK: scope.decl
; CHECK: @llvm.donothing
; CHECK: body:
; CHECK: store {{.*}} !alias.scope
define void @outer_scope(i1 %c, ptr %p) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br label %loop
loop:
  call void @llvm.donothing()
  br i1 %c, label %body, label %end
body:
  call void (...) @use()
  store i32 0, ptr %p, !alias.scope !0
  br label %loop
end:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
