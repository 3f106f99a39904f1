; Types and constants that only older LLVM has.
; RUN: miniopt -sccp %s | %valid14 | FileCheck %s --check-prefix=DIVISION
; RUN: miniopt -constprop %s | %valid14 | FileCheck %s --check-prefix=DIVISION
; RUN: miniopt -gvn %s | %valid14 | FileCheck %s --check-prefix=MMX
; RUN: miniopt '-passes=mem2reg<uninit=zero>' %s | %valid14 | FileCheck %s --check-prefix=ZERO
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

; MMX-LABEL: @mmxFromAFill(
; MMX: %filled = load x86_mmx
declare void @llvm.memset.p0x86mmx.i64(x86_mmx*, i8, i64, i1)
define x86_mmx @mmxFromAFill(x86_mmx* %p) {
  call void @llvm.memset.p0x86mmx.i64(x86_mmx* %p, i8 undef, i64 8, i1 false)
  %filled = load x86_mmx, x86_mmx* %p
  ret x86_mmx %filled
}

; ZERO-LABEL: @mmxHasNoZero(
; ZERO-NEXT: ret x86_mmx undef
define x86_mmx @mmxHasNoZero() {
  %slot = alloca x86_mmx
  %v = load x86_mmx, x86_mmx* %slot
  ret x86_mmx %v
}

; The result does not exist on the way through %jumped.
; DIVISION-LABEL: @resultOfAsmGoto(
; DIVISION: ret i32 %v
define i32 @resultOfAsmGoto() {
  %result = callbr i32 asm "", "=r,X"(i8* blockaddress(@resultOfAsmGoto, %jumped)) to label %fell [label %jumped]
fell:
  br label %merge
jumped:
  br label %merge
merge:
  %v = phi i32 [ %result, %fell ], [ poison, %jumped ]
  ret i32 %v
}
