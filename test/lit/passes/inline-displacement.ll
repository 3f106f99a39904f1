; RUN: miniopt -passes='inline<threshold=0>' --explain %s 2>&1 >/dev/null | FileCheck %s
; The call and its two arguments cost 8, and the getelementptr and the load 1 each.

define i32 @next(ptr %a, i32 %i) {
  %j = add nsw i32 %i, 1
  %wide = sext i32 %j to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @mayWrap(ptr %a, i32 %i) {
  %j = add i32 %i, 1
  %wide = sext i32 %j to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @variable(ptr %a, i32 %i) {
  %j = add nsw i32 %i, %i
  %wide = sext i32 %j to i64
  %p = getelementptr i32, ptr %a, i64 %wide
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-DAG: @next is inlined, at a cost of -6
; CHECK-DAG: @mayWrap is inlined, at a cost of -4
; CHECK-DAG: @variable is inlined, at a cost of -4
define void @caller(ptr %a, i32 %i) {
  %x = call i32 @next(ptr %a, i32 %i)
  %y = call i32 @mayWrap(ptr %a, i32 %i)
  %z = call i32 @variable(ptr %a, i32 %i)
  ret void
}
