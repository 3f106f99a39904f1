; RUN: miniopt -argpromotion %s | %valid | FileCheck %s

; CHECK: define internal i32 @checked(ptr
define internal i32 @checked(ptr %p) sanitize_address { %x = load i32, ptr %p  ret i32 %x }
define i32 @unchecked(ptr %p) { %x = call i32 @checked(ptr %p)  ret i32 %x }

; The load only moves, so the sanitizer has nothing new to report.
; CHECK: define internal i32 @alwaysLoads(i32
define internal i32 @alwaysLoads(ptr %p) sanitize_address { %x = load i32, ptr %p  ret i32 %x }
define i32 @checkedAlike(ptr %p) sanitize_address { %x = call i32 @alwaysLoads(ptr %p)  ret i32 %x }

; Without a layout, nothing says that a pointer fits in eight bytes.
; CHECK: define internal ptr @unknownSize(ptr noalias dereferenceable(8)
define internal ptr @unknownSize(ptr noalias dereferenceable(8) %p, i1 %c) {
  br i1 %c, label %read, label %skip
read:
  %x = load ptr, ptr %p
  ret ptr %x
skip:
  ret ptr null
}
define ptr @caller(ptr %p, i1 %c) { %x = call ptr @unknownSize(ptr %p, i1 %c)  ret ptr %x }
