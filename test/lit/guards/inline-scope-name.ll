; No scope is declared if the intrinsic's name stands for something else.
; RUN: sed 's/^;FUNCTION //' %s | miniopt -always-inline | FileCheck %s
; RUN: sed 's/^;ALIAS //' %s | miniopt -always-inline | FileCheck %s
;FUNCTION declare void @llvm.experimental.noalias.scope.decl(i32)
;ALIAS @llvm.experimental.noalias.scope.decl = alias void (metadata), ptr @caller

define void @copies(ptr noalias %to, ptr %from) alwaysinline {
  br label %loop
loop:
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  br label %loop
}

; CHECK-LABEL: define void @caller(
; CHECK: store i32 %x.i, ptr %a{{$}}
define void @caller(ptr %a, ptr %b) { call void @copies(ptr %a, ptr %b)  ret void }
