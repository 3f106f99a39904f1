; RUN: miniopt -argpromotion %s -o %t.ll
; RUN: %valid < %t.ll | FileCheck %s
; RUN: %status 5 lli %t.ll
; The base lies outside its object, so the caller's offset must not be `inbounds`.
; CHECK: define internal i32 @f(i32 %p.400)
; CHECK: getelementptr i8, ptr %base, i64 400
target triple = "x86_64-pc-linux-gnu"
@a = global [2 x i32] [i32 5, i32 6]
define internal i32 @f(ptr %p) noinline {
  %q = getelementptr i8, ptr %p, i64 400
  %v = load i32, ptr %q
  ret i32 %v
}
define i32 @main() {
  %base = getelementptr i8, ptr @a, i64 -400
  %r = call i32 @f(ptr %base)
  ret i32 %r
}
