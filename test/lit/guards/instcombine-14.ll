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

; There is no index to go on from.
; CHECK-LABEL: define {{.*}}@innerWithoutIndex(
; CHECK: %r = getelementptr [2 x i32], {{.*}}, i32 0, i32 1
define i32* @innerWithoutIndex(i8* %p) {
  %q = bitcast i8* %p to [2 x i32]*
  %a = getelementptr [2 x i32], [2 x i32]* %q
  %r = getelementptr [2 x i32], [2 x i32]* %a, i32 0, i32 1
  ret i32* %r
}

; There is no index to add.
; CHECK-LABEL: define {{.*}}@outerWithoutIndex(
; CHECK: i32 1
define i8** @outerWithoutIndex(i32** %p) {
  %a = getelementptr i32*, i32** %p, i32 1
  %q = bitcast i32** %a to i8**
  %r = getelementptr i8*, i8** %q
  ret i8** %r
}

; The constant divides by zero, which must not happen before @mayExit.
; CHECK-LABEL: define {{.*}}@compareDivides(
; CHECK: call void @mayExit()
; CHECK-NEXT: sdiv
; CHECK-NEXT: icmp
@missing = extern_weak global i8
declare void @mayExit()
define i1 @compareDivides(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %y = add i32 %x, 1
  br label %end
end:
  %p = phi i32 [ %y, %then ], [ poison, %entry ]
  call void @mayExit()
  %r = icmp eq i32 %p, sdiv (i32 7, i32 ptrtoint (i8* @missing to i32))
  ret i1 %r
}
