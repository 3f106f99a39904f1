; If the linker discards the comdat, nothing that is left may refer to @local.
; RUN: miniopt -ipsccp %s | %valid | FileCheck %s
; RUN: miniopt -evaluate-calls %s | %valid | FileCheck %s
$group = comdat any
@local = internal global i32 7, comdat($group)
@visible = global i32 7, comdat($group)

define ptr @group() comdat {
  ret ptr @local
}
define ptr @other() comdat($group) {
  ret ptr @visible
}

; CHECK-LABEL: @outside(
; CHECK: store ptr %hidden, ptr @visible
define void @outside() {
  %hidden = call ptr @group()
  %known = call ptr @other()
  store ptr %hidden, ptr %known
  ret void
}
