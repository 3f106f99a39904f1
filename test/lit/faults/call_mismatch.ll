; A call that does not fit its callee gets a warning, which changes nothing.
; RUN: miniopt -lab %s -o %t 2>&1 | FileCheck %s -DKIND=warning
; RUN: miniopt -lab -w %s 2>&1 | cmp - %t
; RUN: %valid14 < %t | grep 'call i32 bitcast'
; RUN: %status 1 miniopt -w --strict %s | FileCheck %s -DKIND=error
; CHECK: [[KIND]]: '@add' takes (i32, i32), but this call passes 1 argument: (i32*)
; CHECK: note: '@add' is defined here
define i32 @add(i32 %a, i32 %b) {
  %s = add i32 %a, %b
  ret i32 %s
}
define i32 @main() {
  %x = alloca i32
  store i32 1, i32* %x
  %r = call i32 @add(i32* %x)
  ret i32 %r
}
