; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:
; CHECK: trailing_comma.ll:[[@LINE+4]]:41: error: this instruction ends with a comma
define i32 @main() {
  %p = alloca i32
  store i32 1, i32* %p
  %q = getelementptr i32, i32* %p, i32 0,
  %v = load i32, i32* %p
  ret i32 %v
}
