; RUN: miniopt -dse %s | %valid | FileCheck %s
declare ptr @_Znwm(i64) nobuiltin
declare void @_ZdlPv(ptr) nobuiltin

; CHECK-LABEL: @unread
; CHECK-NEXT: ret void
define void @unread() {
  %object = call ptr @_Znwm(i64 4) builtin
  store i32 1, ptr %object
  call void @_ZdlPv(ptr %object) builtin
  ret void
}

; The program calls the operator by name, and may count on a replacement being run.
; CHECK-LABEL: @namesNew
; CHECK-NEXT: @_Znwm
define void @namesNew() {
  %object = call ptr @_Znwm(i64 4)
  call void @_ZdlPv(ptr %object) builtin
  ret void
}

; CHECK-LABEL: @namesDelete
; CHECK-NEXT: @_Znwm
define void @namesDelete() {
  %object = call ptr @_Znwm(i64 4) builtin
  call void @_ZdlPv(ptr %object)
  ret void
}

; CHECK-LABEL: @read
; CHECK-NEXT: @_Znwm
define i32 @read() {
  %object = call ptr @_Znwm(i64 4) builtin
  %value = load i32, ptr %object
  call void @_ZdlPv(ptr %object) builtin
  ret i32 %value
}
