; A scope without a declaration may speak of each call alone. Once the recursion is a rotated loop, it would let llc
; move the load of one round above the store of the round before.
; RUN: miniopt -passes=tailcallelim,loop-rotate -verify-each %s | %valid \
; RUN:   | FileCheck %s --implicit-check-not=!alias.scope --implicit-check-not=!noalias

; CHECK-LABEL: define void @swapping(
; CHECK-COUNT-2: load i32
define void @swapping(ptr %to, ptr %from, i32 %n) {
entry:
  %x = load i32, ptr %from, !noalias !{!1}
  %done = icmp eq i32 %n, %x
  br i1 %done, label %end, label %more
more:
  store i32 %n, ptr %to, !alias.scope !{!1}
  %less = sub i32 %n, 1
  tail call void @swapping(ptr %from, ptr %to, i32 %less)
  ret void
end:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
