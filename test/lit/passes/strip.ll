; RUN: miniopt -strip -verify-each %s | %valid | FileCheck %s --implicit-check-not=secret --implicit-check-not=DIFile
; RUN: miniopt -strip -O2 %s | %valid | not grep secret
; RUN: miniopt -strip-nondebug %s | %valid | grep DIFile
; CHECK: module asm "call in_assembly"
; CHECK: %0 = type { i32, i32 }
; CHECK: @0 = internal global %0 zeroinitializer
; CHECK: @visible = global ptr blockaddress(@1, %2)
; CHECK: @listed = internal global
; CHECK: @leader = internal global i8 0, comdat
; CHECK: define internal i32 @1(i32 %0) {
; CHECK: %3 = add i32 %0, 1
; CHECK: define internal void @in_assembly()
; CHECK: declare void @unused()

; RUN: miniopt -strip-dead-prototypes %s | %valid | FileCheck %s --check-prefix=DEAD --implicit-check-not=unused
; DEAD: define internal void @in_assembly()
; DEAD: declare void @called()
module asm "call in_assembly"
%secret.pair = type { i32, i32 }
$leader = comdat any
@secret.data = internal global %secret.pair zeroinitializer
@visible = global ptr blockaddress(@secret.function, %secret.label)
@listed = internal global i8 0
@leader = internal global i8 0, comdat
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"

define internal i32 @secret.function(i32 %secret.x) {
secret.entry:
  br label %secret.label
secret.label:
  %secret.sum = add i32 %secret.x, 1
  store i32 %secret.sum, ptr @secret.data
  call void @called()
  ret i32 %secret.sum
}

define internal void @in_assembly() {
  ret void
}

declare void @called()
declare void @unused()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
