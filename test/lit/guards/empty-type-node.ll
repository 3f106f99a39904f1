; A type node without fields, which LLVM refuses, tells nothing apart.
; RUN: miniopt -gvn %s | %keeps %s
define i32 @f(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!1, !1, i64 0}
  store i32 2, ptr %q, !tbaa !{!2, !2, i64 0}
  %kept = load i32, ptr %p, !tbaa !{!1, !1, i64 0}
  ret i32 %kept
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{}
