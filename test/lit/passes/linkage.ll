; RUN: miniopt -constmerge %s | %valid | FileCheck %s --check-prefix=MERGE
; RUN: miniopt -internalize %s | %valid | FileCheck %s
; RUN: sed s/main/start/ %s | miniopt -internalize 2>&1 | FileCheck %s --check-prefix=LIBRARY

; MERGE-NOT: @twin
; MERGE: @compared =
; MERGE: @changing =
; MERGE: call void @use(ptr @text, ptr @text, ptr @compared, ptr @changing)
@text = private unnamed_addr constant [2 x i8] c"a\00"
@twin = private unnamed_addr constant [2 x i8] c"a\00"
@compared = private constant [2 x i8] c"a\00"
@changing = private unnamed_addr global [2 x i8] c"a\00"

; CHECK: @variable = internal global
; CHECK: declare void @use
; CHECK: define internal void @helper
; CHECK: define ptr @memcpy
; CHECK: define void @main
; LIBRARY: warning: nothing is made internal
; LIBRARY: define void @helper
@variable = global i32 0
declare void @use(ptr, ptr, ptr, ptr)
define void @helper() {
  ret void
}
define ptr @memcpy(ptr %to, ptr %from, i64 %size) {
  ret ptr %to
}
define void @main() {
  call void @use(ptr @text, ptr @twin, ptr @compared, ptr @changing)
  ret void
}
