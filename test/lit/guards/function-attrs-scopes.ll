; The effect of a scope's declaration only keeps it in its place, and is nothing to a caller.
; RUN: miniopt -function-attrs %s | %valid | FileCheck %s
declare void @llvm.experimental.noalias.scope.decl(metadata) memory(inaccessiblemem: readwrite)

; CHECK: define void @declaresScope() [[ATTRIBUTES:#[0-9]+]]
; CHECK: attributes [[ATTRIBUTES]] = {{.*}}memory(none)
define void @declaresScope() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
