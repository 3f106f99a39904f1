; A broken flag makes poison, which all uses see alike, so such a value needs no freeze to be used twice.
; RUN: miniopt -lower-division %s | %valid | FileCheck %s --implicit-check-not=freeze --implicit-check-not=srem

; CHECK-LABEL: @sum(
define i32 @sum(i32 noundef %x, i32 noundef %y) {
  %v = add nsw i32 %x, %y
  %r = srem i32 %v, 7
  ret i32 %r
}

; CHECK-LABEL: @narrowed(
define i32 @narrowed(i64 noundef %x) {
  %v = trunc nuw i64 %x to i32
  %r = srem i32 %v, 7
  ret i32 %r
}
