; Deleting one instruction is one line, and the numbers of the others stay.
; RUN: miniopt -dce -constfold -print-changed=diff -disable-output %s 2>&1 | FileCheck %s --strict-whitespace --match-full-lines --implicit-check-not=untouched --implicit-check-not=constfold
;      CHECK:; *** dce changed @f ***
; CHECK-NEXT: define i32 @f(i32 %0) {
; CHECK-NEXT:-  %2 = add i32 %0, 1
; CHECK-NEXT:   %3 = mul i32 %0, %0
; CHECK-NEXT:   ret i32 %3

; RUN: miniopt -dce -globaldce -print-changed -disable-output %s 2>&1 | FileCheck %s --check-prefix=WHOLE
; WHOLE: *** dce changed @f
; WHOLE-NEXT: define
; WHOLE-NEXT: %3 = mul
; WHOLE: *** globaldce removed @unused
; WHOLE: *** globaldce changed the global variables

; RUN: miniopt -dce -print-changed=diff --color -disable-output %s 2>&1 | cat -v | grep -F '^[[31m-  %%2 = add'

; The filter narrows every kind of output, and never the IR.
; RUN: miniopt -dce -globaldce '-print<domtree>' -print-changed -print-after-all --explain -filter-print-funcs=untouched %s 2>&1 >%t.ll | FileCheck %s --check-prefix=FILTER --implicit-check-not=@f
; FILTER: IR Dump After dce on @untouched
; FILTER: Dominator tree of @untouched
; RUN: grep @f %t.ll
; RUN: miniopt -filter-print-funcs=untuoched %s 2>&1 | grep "did you mean 'untouched'"

; Watching changes nothing.
; RUN: clang -S -emit-llvm -g -w %root/test/programs/structs.c -o %t.in.ll && miniopt -O3 %t.in.ll -o %t.plain.ll
; RUN: miniopt -O3 %t.in.ll --explain -print-changed=diff --check --report=%t.html -stats 2>/dev/null | diff - %t.plain.ll

@gone = internal global i32 0

define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
  %3 = mul i32 %0, %0
  ret i32 %3
}

define void @untouched() {
  ret void
}

define internal void @unused() {
  ret void
}
