; RUN: miniopt -passes='if-changed(mem2reg,dce)' %s | FileCheck %s
; With a module pass inside, the group looks at the module as a whole.
; RUN: miniopt -passes='if-changed(mem2reg,globaldce,dce)' %s | not grep unused
; RUN: miniopt -passes='if-changed(globaldce,dce),if-changed()' %s | grep -c '%unused' | grep -x 2

; CHECK-LABEL: @changes
; CHECK-NEXT: ret void
define void @changes(i32 %x) {
  %slot = alloca i32
  %unused = add i32 %x, 1
  ret void
}

; CHECK-LABEL: @stays
; CHECK-NEXT: %unused = add
define void @stays(i32 %x) {
  %unused = add i32 %x, 1
  ret void
}
