; Only the body shows that the pointers are opaque.
; RUN: %status 1 miniopt %s | FileCheck %s
; CHECK: '%n' has type 'ptr', but is used as 'i32'
; CHECK: load it first: 'load i32, ptr %n'
define i32 @main() {
  %n = alloca i32
  store i32 1, ptr %n
  %r = sdiv i32 1000, %n
  ret i32 %r
}
