; RUN: miniopt -globalopt -verify-each %s | %valid | FileCheck %s
$group = comdat any

@plain = alias void (), ptr @exported
@hiddenOfOwn = hidden alias void (), ptr @own
@hidden = hidden alias void (), ptr @exported
@internal = internal alias void (), ptr @exported
@weak = weak alias void (), ptr @exported
@ofWeak = alias void (), ptr @replaceable
@ofMember = alias void (), ptr @member
@chosen = ifunc void (), ptr @resolver

declare void @keep(ptr)
define void @exported() { ret void }
define dso_local void @own() { ret void }
define weak void @replaceable() { ret void }
define internal void @member() comdat($group) { ret void }
define ptr @resolver() { ret ptr @own }

; CHECK-LABEL: @direct(
; CHECK-NEXT: call void @exported()
; CHECK-NEXT: call void @own()
define void @direct() {
  call void @plain()
  call void @hiddenOfOwn()
  ret void
}

; A program that defines @exported too would get these calls.
; CHECK-LABEL: @staysInLibrary(
; CHECK-NEXT: call void @hidden()
; CHECK-NEXT: call void @internal()
define void @staysInLibrary() {
  call void @hidden()
  call void @internal()
  ret void
}

; CHECK-LABEL: @stays(
; CHECK-NEXT: call void @weak()
; CHECK-NEXT: call void @ofWeak()
; CHECK-NEXT: call void @ofMember()
; CHECK-NEXT: call void @chosen()
; CHECK-NEXT: call void @keep(ptr @plain)
define void @stays() {
  call void @weak()
  call void @ofWeak()
  call void @ofMember()
  call void @chosen()
  call void @keep(ptr @plain)
  ret void
}
