; RUN: miniopt -globalopt %s | %valid | FileCheck %s
$group = comdat any
@complete = alias void (), ptr @base
@replaceable = weak alias void (), ptr @base
@ofReplaceable = alias void (), ptr @weak
@ofMember = alias void (), ptr @member
@resolved = ifunc void (), ptr @resolver
declare void @keep(ptr)
@variable = global i32 0
@ofVariable = alias i32, ptr @variable
@holder = global ptr @complete
@neverRead = internal global ptr null

define void @base() { ret void }
define weak void @weak() { ret void }
define internal void @member() comdat($group) { ret void }
define ptr @resolver() { ret ptr @base }

; CHECK-LABEL: @caller(
; CHECK-NEXT: call void @base()
; CHECK-NEXT: call void @keep(ptr @complete)
; CHECK-NEXT: call void @replaceable()
; CHECK-NEXT: call void @ofReplaceable()
; CHECK-NEXT: call void @ofMember()
; CHECK-NEXT: call void @resolved()
define void @caller() {
  call void @complete()
  call void @keep(ptr @complete)
  call void @replaceable()
  call void @ofReplaceable()
  call void @ofMember()
  call void @resolved()
  ret void
}

; CHECK-LABEL: @otherMentions(
; CHECK-NEXT: call void getelementptr (i8, ptr @complete, i64 1)()
; CHECK-NEXT: call void @ofVariable()
; CHECK-NEXT: ret ptr @complete
define ptr @otherMentions() {
  store ptr @complete, ptr @neverRead
  call void getelementptr (i8, ptr @complete, i64 1)()
  call void @ofVariable()
  ret ptr @complete
}
