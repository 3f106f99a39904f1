; RUN: miniopt '-print<callgraph>' -disable-output %s 2>&1 | FileCheck %s
; RUN: miniopt -function-attrs -print-after=function-attrs -disable-output %s 2>&1 | grep 'IR Dump' \
; RUN:   | FileCheck %s --check-prefix=ORDER --implicit-check-not=Dump
declare void @keep(ptr)
declare void @llvm.donothing()

; Each callee is listed once; assembly and intrinsics are none, and passing an address is no call.
; CHECK: @passes_itself calls @keep{{$}}
; ORDER: Dump After function-attrs on @passes_itself
define void @passes_itself() {
  call void @keep(ptr @passes_itself)
  call void @keep(ptr null)
  call void asm "", ""()
  call void @llvm.donothing()
  ret void
}

; A cycle is cut at a call that would not be inlined anyway.
; CHECK: @fails (recursive) calls @works
; CHECK: @works (recursive) calls @fails
; ORDER: Dump After function-attrs on @works
; ORDER: Dump After function-attrs on @fails
define void @fails() noreturn {
  call void @works()
  call void @works()
  unreachable
}
define void @works() {
  call void @fails()
  ret void
}

; Otherwise the smaller one waits, and each has one turn.
; ORDER: Dump After function-attrs on @larger
; ORDER: Dump After function-attrs on @smaller
define void @smaller() {
  call void @larger()
  ret void
}
define void @larger() {
  call void @smaller()
  call void @smaller()
  ret void
}
