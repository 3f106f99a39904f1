; An alias replaces a library's function just as a definition does.
; RUN: miniopt -passes=internalize,globaldce %s | %valid | FileCheck %s --implicit-check-not=@unused --implicit-check-not=@fmod

; CHECK: @malloc = alias
; CHECK: @free = alias
; CHECK: @_Znwm = alias
; CHECK: @memcpy = internal alias
; CHECK: @sincos = internal alias
; CHECK: @calloc = ifunc
@fmod = global i32 0
@malloc = alias ptr (i64), ptr @own
@free = alias i8, ptr @own
@_Znwm = alias ptr (i64), ptr @own
@memcpy = internal alias i8, ptr @own
@sincos = internal alias i8, ptr @own
@unused = alias ptr (i64), ptr @own
@calloc = ifunc ptr (i64, i64), ptr @choose

define ptr @own(i64 %size) {
  ret ptr null
}

define ptr @choose() {
  ret ptr @own
}

define i32 @main() {
  ret i32 0
}
