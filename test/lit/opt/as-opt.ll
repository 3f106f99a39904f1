; RUN: rm -rf %t && mkdir %t && cd %t && cp %s in.ll
; RUN: ln -s %build/bin/miniopt opt && ln -s %build/bin/miniopt opt-14 && ln -s %build/bin/miniopt opt-mine

; RUN: ./opt -S -mem2reg in.ll | grep alloca
; RUN: ./opt-14 -S -mem2reg in.ll | grep alloca
; RUN: ./opt -S -mem2reg --respect-optnone=false in.ll | not grep alloca
; RUN: ./opt-mine -mem2reg in.ll | not grep alloca

; RUN: ./opt in.ll -o in.bc && llvm-bcanalyzer in.bc > /dev/null
; RUN: ./opt < in.bc | llvm-dis | grep 'define i32 @main'

; RUN: ./opt --version | grep 'LLVM version 22'
; RUN: ./opt -passes=dot-cfg,dot-dom,dot-callgraph -disable-output in.ll
; RUN: ls .main.dot dom.main.dot in.ll.callgraph.dot
define i32 @main() noinline optnone {
  %slot = alloca i32
  ret i32 0
}
