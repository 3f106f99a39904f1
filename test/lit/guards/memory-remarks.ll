; Each refusal gives its own reason, and points at the cause if that is another instruction.
; RUN: miniopt -mem2reg --explain -disable-output %s 2>&1 | FileCheck %s --check-prefixes=SLOTS,MEM2REG
; RUN: miniopt -sroa --explain -disable-output %s 2>&1 | FileCheck %s --check-prefixes=SLOTS,SROA
; RUN: miniopt -gvn --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=GVN
; RUN: miniopt -reassociate --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=CHAIN
target triple = "x86_64-linux-gnu"
declare void @use(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; SLOTS: %counted stays in memory: it has an element count
; SLOTS-NOT: note:
; SLOTS: %stored stays in memory: its address is stored
; SLOTS: note: here
; SLOTS: %passed stays in memory: its address is passed to a call
; SLOTS: %compared stays in memory: its address is used as a value
; MEM2REG: %indexed stays in memory: a part of it is addressed
; SROA: %indexed stays in memory: it is indexed by a variable
; SROA: %filled stays in memory: a copy or fill of it is not constant
define i1 @slots(ptr %p, i64 %n) {
  %counted = alloca i32, i64 %n
  %stored = alloca i32
  %passed = alloca i32
  %compared = alloca i32
  %indexed = alloca [2 x i32]
  %filled = alloca [2 x i32]
  store ptr %stored, ptr %p
  call void @use(ptr %passed)
  %same = icmp eq ptr %compared, %p
  %at = getelementptr i32, ptr %indexed, i64 %n
  call void @llvm.memset.p0.i64(ptr %filled, i8 0, i64 %n, i1 false)
  ret i1 %same
}

; SROA-NOT: is split into
; SROA: %whole is kept in registers
; SROA-NOT: is split into
define i32 @nothingToSplit(i32 %x) {
  %whole = alloca i32
  store i32 %x, ptr %whole
  %v = load i32, ptr %whole
  ret i32 %v
}

; GVN: %again is loaded again, since memory may have changed
; GVN: note: this may write it
; GVN-NEXT: call void @use(ptr %p)
define i32 @clobbered(ptr %p) {
  store i32 1, ptr %p
  call void @use(ptr %p)
  br label %next
next:
  %again = load i32, ptr %p
  ret i32 %again
}

; A chain is regrouped once, from its end.
; CHAIN-NOT: operands of %b
; CHAIN: the operands of %c are regrouped
define i32 @chain(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 2
  %c = add i32 %b, 3
  ret i32 %c
}
