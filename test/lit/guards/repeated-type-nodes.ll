; LLVM reads equal metadata nodes as one, so !1 and !2 are one type.
; RUN: miniopt -gvn %s | %valid | %keeps %s
define i32 @oneTypeTwice(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store i32 2, ptr %q, !tbaa !5
  %kept = load i32, ptr %p, !tbaa !4
  ret i32 %kept
}

define i32 @twoTypes(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store i32 2, ptr %q, !tbaa !6
  %gone = load i32, ptr %p, !tbaa !4
  ret i32 %gone
}

define i32 @memberOfTheTwin(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store i32 2, ptr %q, !tbaa !8
  %kept = load i32, ptr %p, !tbaa !4
  store i32 3, ptr %p, !tbaa !4
  %kept.member = load i32, ptr %q, !tbaa !8
  %sum = add i32 %kept, %kept.member
  ret i32 %sum
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!"enum", !0, i64 0}
!4 = !{!1, !1, i64 0}
!5 = !{!2, !2, i64 0}
!6 = !{!3, !3, i64 0}
!7 = !{!"pair", !2, i64 0, !2, i64 4}
!8 = !{!7, !2, i64 4}
