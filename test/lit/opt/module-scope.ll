; RUN: miniopt -dce -print-after=dce -print-module-scope -filter-print-funcs=f -disable-output %s 2>&1 | %valid | FileCheck %s
; RUN: miniopt -dce -print-changed -print-module-scope -disable-output %s 2>&1 | %valid | FileCheck %s
; RUN: miniopt -dce -print-after=dce -filter-print-funcs=f -disable-output %s 2>&1 | not grep @other
; CHECK: ; ***{{.*}} @f ***
; CHECK: @data = global
; CHECK: define void @f()
; CHECK-NEXT: ret void
; CHECK: define void @other()
@data = global i32 0
define void @f() {
  %gone = add i32 1, 2
  ret void
}
define void @other() {
  ret void
}
