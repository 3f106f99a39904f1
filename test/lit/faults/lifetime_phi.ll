; RUN: miniopt -lcssa %s | %valid | FileCheck %s
; RUN: miniopt -reg2mem %s | %valid | FileCheck %s
; A lifetime marker must name the slot itself, not a phi or a load.
; CHECK: call void @llvm.lifetime.end.p0(ptr %a)
declare i1 @more(ptr)
declare void @llvm.lifetime.end.p0(ptr)
define void @f() {
entry:
  br label %loop
loop:
  %a = alloca i32
  %c = call i1 @more(ptr %a)
  br i1 %c, label %again, label %out
again:
  br label %loop
out:
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
