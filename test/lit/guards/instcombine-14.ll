; The module has typed pointers, and names no target.
; RUN: miniopt -instcombine %s | %valid14 | FileCheck %s
@text = constant [3 x i8] c"ab\00"
declare i8* @strcpy(i8*, i8*)

; The width of a size is not known.
; CHECK-LABEL: define {{.*}}@stringCopy(
; CHECK: call i8* @strcpy
define i8* @stringCopy(i8* %p) {
  %r = call i8* @strcpy(i8* %p, i8* getelementptr ([3 x i8], [3 x i8]* @text, i32 0, i32 0))
  ret i8* %r
}

; It would need two casts.
; CHECK-LABEL: define {{.*}}@noByteOffset(
; CHECK: %r = getelementptr i32, i32* %a, i32 1
; CHECK-NEXT: ret i32* %r
define i32* @noByteOffset(i32* %p) {
  %a = getelementptr i32, i32* %p, i32 1
  %r = getelementptr i32, i32* %a, i32 1
  ret i32* %r
}
