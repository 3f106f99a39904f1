; What holds in other functions, and not across the suspension of a coroutine.
; RUN: miniopt -gvn %s | %valid | %keeps %s
declare void @suspend()
declare ptr @threadData() memory(none) nounwind willreturn

define i32 @ordinary(ptr noalias %p) {
  store i32 1, ptr %p
  call void @suspend()
  %gone = load i32, ptr %p
  ret i32 %gone
}

; The call has returned, and the caller may write through its own pointer.
define i32 @restricted(ptr noalias %p) presplitcoroutine {
  store i32 1, ptr %p
  call void @suspend()
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @copied(ptr byval(i32) %p) presplitcoroutine {
  store i32 1, ptr %p
  call void @suspend()
  %gone = load i32, ptr %p
  ret i32 %gone
}

define ptr @oldSpelling() "coroutine.presplit"="0" {
  %before = call ptr @threadData()
  call void @suspend()
  %kept = call ptr @threadData()
  ret ptr %kept
}
