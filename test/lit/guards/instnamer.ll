; RUN: miniopt -instnamer %s | %valid | FileCheck %s
declare i1 @llvm.coro.end(ptr, i1)

; LLVM 22 takes this call's result away, so it can have no name.
; CHECK: %0 = call i1 @llvm.coro.end
define void @resultIsLost() {
  call i1 @llvm.coro.end(ptr null, i1 false)
  ret void
}
