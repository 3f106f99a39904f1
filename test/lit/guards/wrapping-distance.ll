; Without a layout, an offset may wrap at any pointer width.
; RUN: miniopt -gvn %s | %valid | %keeps %s
; RUN: miniopt -gvn -mtriple=x86_64-linux-gnu %s | FileCheck %s

; CHECK-LABEL: @far(
; CHECK: ret i32 1
define i32 @far(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4294967296
  store i32 1, ptr %p
  store i32 2, ptr %q
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @partly(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 65538
  store i32 1, ptr %p
  store i32 2, ptr %q, align 2
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @apartAtAnyWidth(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 65540
  store i32 1, ptr %p
  store i32 2, ptr %q
  %gone = load i32, ptr %p
  ret i32 %gone
}
