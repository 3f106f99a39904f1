; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not='did you mean'
; CHECK: error: '%global' is not defined in '@f'
; CHECK: note: this '%global' belongs to '@main'
define i32 @f() {
  %local = alloca i32
  %v = load i32, i32* %global
  ret i32 %v
}
define i32 @main() {
  %global = alloca i32
  ret i32 0
}
