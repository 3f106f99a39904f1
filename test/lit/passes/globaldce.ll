; RUN: miniopt -globaldce %s | %valid | FileCheck %s --implicit-check-not=dead
module asm "call inAssembly"
$group = comdat any

; CHECK: @table = global ptr @inTable
; CHECK: @partner = linkonce_odr
@table = global ptr @inTable
@partner = linkonce_odr global i32 0, comdat($group)
@dead.variable = internal global ptr @dead.first

; CHECK: define internal void @inAssembly
; CHECK: define linkonce_odr void @inTable
; CHECK: define void @visible
define internal void @inAssembly() { ret void }
define linkonce_odr void @inTable() comdat($group) { ret void }
define void @visible() { ret void }
define internal void @dead.first() { call void @dead.second()  ret void }
define linkonce_odr void @dead.second() { call void @dead.first()  ret void }
