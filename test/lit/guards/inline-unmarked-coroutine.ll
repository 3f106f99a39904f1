; RUN: miniopt -always-inline %s | %valid > %t
; RUN: %keeps %s < %t
; RUN: %S/../Inputs/ungroup < %t | FileCheck %s
; RUN: miniopt -always-inline --llvm-version=14 %s | %S/../Inputs/ungroup | FileCheck %s --check-prefix=OLD
; RUN: miniopt -verify %s | not grep presplitcoroutine
; LLVM adds the attribute of a coroutine itself if the frontend has not.
declare i1 @llvm.coro.suspend.retcon.i1(...)
declare void @llvm.coro.end.async(ptr, i1, ...)

; CHECK: @suspends() alwaysinline presplitcoroutine {
; OLD: @suspends() alwaysinline "coroutine.presplit"="0" {
define i1 @suspends() alwaysinline {
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1()
  ret i1 %stop
}
define i1 @ends() alwaysinline {
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr null, i1 false)
  ret i1 false
}
; OLD: @prepared() "coroutine.presplit"="1" {
define void @prepared() "coroutine.presplit"="1" {
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1()
  ret void
}
define i1 @plain() alwaysinline { ret i1 false }

; CHECK: @caller() {
define void @caller() {
  %kept.suspends = call i1 @suspends()
  %kept.ends = call i1 @ends()
  %gone = call i1 @plain()
  ret void
}
