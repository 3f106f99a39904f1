; Two addresses a multiple of 2^16 apart are equal if pointers are narrow enough.
; RUN: miniopt -instsimplify %s | %valid | %keeps %s
; RUN: miniopt -instsimplify -mtriple=x86_64-linux-gnu %s | FileCheck %s

; CHECK-LABEL: @far(
; CHECK-NEXT: ret i1 false
define i1 @far(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4294967296
  %kept = icmp eq ptr %p, %q
  ret i1 %kept
}

define i1 @near(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 65537
  %gone = icmp eq ptr %p, %q
  ret i1 %gone
}

define i1 @same(ptr %p) {
  %a = getelementptr i8, ptr %p, i64 4
  %b = getelementptr i8, ptr %p, i64 4
  %gone = icmp eq ptr %a, %b
  ret i1 %gone
}
