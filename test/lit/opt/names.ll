; Every pass that opt 14 or 22 lists has a class, and the manual shows the same table.
; RUN: python3 %S/Inputs/check_names.py %s opt-14 opt
; RUN: miniopt --print-opt-passes | grep '^|' > %t.table
; RUN: sed -n '/^## Passes and options that only opt has/,$p' %root/docs/differences.md | grep '^|' | diff - %t.table

; RUN: miniopt -early-cse-memssa %s | FileCheck %s --check-prefix=MAPPED
; MAPPED-DAG: mul i32 %a, %a

; RUN: miniopt %s > %t.same
; RUN: miniopt -f -loops -memdep -tbaa -enable-tbaa -relocation-model=pic -code-model small -aa-pipeline=basic-aa \
; RUN:   -passes='require<globals-aa>,function(invalidate<all>,no-op-function)' %s 2>&1 | diff - %t.same
; RUN: %status 2 miniopt %s -relocation-model | grep 'needs a value'

; RUN: miniopt -loop-flatten -slp-threshold=3 -enable-tbaa=false -early-cse %s 2>&1 | FileCheck %s --check-prefixes=SKIP,MAPPED
; SKIP-DAG: warning: '-slp-threshold=3' is ignored
; SKIP-DAG: warning: '-enable-tbaa=false' is ignored
; SKIP-DAG: warning: 'loop-flatten' is skipped: it is a loop optimization, which miniopt lacks
; RUN: miniopt -w -loop-flatten -slp-threshold=3 -pass-remarks=loop-flatten %s 2>&1 | diff - %t.same

; RUN: %status 2 miniopt -passes='asan<kernel>' %s | grep "'asan' is an instrumentation"
; RUN: %status 2 miniopt -passes='coro-cond(coro-early)' %s | grep "'coro-cond' is a lowering"
; RUN: %status 2 miniopt -passes='print<da><normalized-results>' %s | grep "'print<da>' is not among miniopt's printers"
; RUN: %status 2 miniopt -passes='print<domtre>' %s | grep "did you mean 'print<domtree>'"
; RUN: %status 2 miniopt -load LLVMHello.so -hello %s | grep 'plugin built against LLVM'
; RUN: %status 2 miniopt -module-summary %s | grep ThinLTO

; RUN: miniopt -passes=print -disable-output %s 2>&1 | grep 'define i32 @f'
; RUN: miniopt -analyze -basicaa -domtree %s > %t.analysis
; RUN: miniopt -passes='print<domtree>' -disable-output %s 2>&1 | diff - %t.analysis
; RUN: %status 2 miniopt -analyze -memdep %s | grep "'print<memdep>' is not among"
define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %x, 1
  %c = mul i32 %a, %b
  ret i32 %c
}
