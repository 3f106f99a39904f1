; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s --implicit-check-not='!noalias' --implicit-check-not='!alias.scope'
; RUN: miniopt -loop-rotate %s | llc -mtriple=aarch64 -mcpu=cortex-a53 | FileCheck %s --check-prefix=ASM
; After rotation the store of one round stands before the load of the next, which the scope does not tell apart.
; CHECK: body:
; CHECK: store i32 %q
; CHECK: load i32
; ASM: Loop Header
; ASM-NOT: ldr
; ASM: str
; ASM: ldr
target triple = "x86_64-pc-linux-gnu"
declare void @llvm.experimental.noalias.scope.decl(metadata)
define void @f(ptr %s0, ptr %d0, i64 %k) noinline {
entry:
  br label %head
head:
  %s = phi ptr [ %s0, %entry ], [ %s1, %body ]
  %d = phi ptr [ %d0, %entry ], [ %d1, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %s, !noalias !0
  %c = icmp eq i32 %v, 0
  br i1 %c, label %end, label %body
body:
  %q = sdiv i32 %v, 3
  store i32 %q, ptr %d, !alias.scope !0
  %s1 = getelementptr i32, ptr %s, i64 1
  %d1 = getelementptr i32, ptr %d, i64 1
  br label %head
end:
  ret void
}
@a = global [8 x i32] [i32 81, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0]
define i32 @main() {
  call void @f(ptr @a, ptr getelementptr (i32, ptr @a, i64 1), i64 1)
  %r = load i32, ptr getelementptr (i32, ptr @a, i64 2)
  ret i32 %r
}
!0 = !{!1}
!1 = distinct !{!1, !2, !"step: %d"}
!2 = distinct !{!2, !"step"}
