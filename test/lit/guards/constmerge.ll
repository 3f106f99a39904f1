; RUN: miniopt -constmerge %s | %valid | FileCheck %s --implicit-check-not=@twin
module asm ".quad .Lin_assembly"
$group = comdat any

; CHECK: @first =
@first = private unnamed_addr constant i32 7
@twin = private unnamed_addr constant i32 7

; It may be written to.
; CHECK: @changing =
@changing = private unnamed_addr global i32 7
; Other modules name it.
; CHECK: @visible =
@visible = unnamed_addr constant i32 7
; It may start with something else.
; CHECK: @set_from_outside =
@set_from_outside = private unnamed_addr externally_initialized constant i32 7
; Its address may be compared.
; CHECK: @compared =
@compared = private constant i32 7
; `llvm.threadlocal.address` takes no other kind.
; CHECK: @per_thread =
@per_thread = private thread_local unnamed_addr constant i32 7

; Each has a place of its own in the object file.
; CHECK: @placed =
; CHECK: @grouped =
; CHECK: @placed_by_pragma =
; CHECK: @partitioned =
; CHECK: @aligned =
; CHECK: @far =
@placed = private unnamed_addr constant i32 7, section "table"
@grouped = private unnamed_addr constant i32 7, comdat($group)
@placed_by_pragma = private unnamed_addr constant i32 7 "rodata-section"="table"
@partitioned = private unnamed_addr constant i32 7, partition "part"
@aligned = private unnamed_addr constant i32 7, align 64
@far = private unnamed_addr addrspace(1) constant i32 7

; `llvm.type.test` tells it from the first.
; CHECK: @typed =
@typed = private unnamed_addr constant i32 7, !type !{i64 0, !"T"}

; `!associated` names it.
; CHECK: @leader =
@leader = private unnamed_addr constant i32 7
@follower = global i32 0, !associated !{ptr @leader}

; Both are found by name.
; CHECK: @used =
; CHECK: @in_assembly =
@used = private unnamed_addr constant i32 7
@in_assembly = private unnamed_addr constant i32 7
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"
