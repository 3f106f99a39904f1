; Types and constants that only older LLVM has.
; RUN: miniopt -sccp %s | %valid14 | FileCheck %s --check-prefix=DIVISION
; RUN: miniopt -constprop %s | %valid14 | FileCheck %s --check-prefix=DIVISION
; RUN: miniopt -gvn %s | %valid14 | FileCheck %s --check-prefix=MMX
target triple = "x86_64-linux-gnu"
@g = extern_weak global i32

; The division may be by zero, so it must stay on its own edge.
; DIVISION-LABEL: @constantMayTrap(
; DIVISION: ret i64 %v
define i64 @constantMayTrap(i1 %c) {
entry:
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %v = phi i64 [ poison, %entry ], [ udiv (i64 1, i64 ptrtoint (i32* @g to i64)), %then ]
  ret i64 %v
}

; MMX-LABEL: @partOfMmx(
; MMX: %v = load i32
define i32 @partOfMmx(x86_mmx* %p, x86_mmx %x) {
  store x86_mmx %x, x86_mmx* %p
  %low = bitcast x86_mmx* %p to i32*
  %v = load i32, i32* %low
  ret i32 %v
}
