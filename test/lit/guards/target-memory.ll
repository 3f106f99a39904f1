; RUN: miniopt -O2 %s | %valid | FileCheck %s
; `target_mem` is no part of `inaccessiblemem`: only the default covers it.
declare void @set() nounwind willreturn memory(target_mem0: write, inaccessiblemem: none)

; CHECK: memory({{(read)?}}write,
; CHECK-NEXT: define void @caller(
; CHECK-NEXT: call void @set()
define void @caller() {
  call void @set()
  ret void
}
