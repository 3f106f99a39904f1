; clang gives the type of `typedef struct {...} T` no name.
; RUN: miniopt -passes=gvn -verify-each %s | %valid | FileCheck %s

; CHECK-LABEL: define i32 @other_scalar(
; CHECK: ret i32 1
define i32 @other_scalar(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!4, !2, i64 0}
  store float 2.0, ptr %q, !tbaa !{!3, !3, i64 0}
  %x = load i32, ptr %p, !tbaa !{!4, !2, i64 0}
  ret i32 %x
}

; CHECK-LABEL: define i32 @other_struct(
; CHECK: ret i32 1
define i32 @other_struct(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!4, !2, i64 0}
  store i32 2, ptr %q, !tbaa !{!5, !2, i64 0}
  %x = load i32, ptr %p, !tbaa !{!4, !2, i64 0}
  ret i32 %x
}

; CHECK-LABEL: define i32 @written_twice(
; CHECK: ret i32 %x
define i32 @written_twice(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!4, !2, i64 0}
  store i32 2, ptr %q, !tbaa !{!6, !2, i64 0}
  %x = load i32, ptr %p, !tbaa !{!4, !2, i64 0}
  ret i32 %x
}

; CHECK-LABEL: define i32 @member(
; CHECK: ret i32 %x
define i32 @member(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !{!4, !2, i64 0}
  store i32 2, ptr %q, !tbaa !{!2, !2, i64 0}
  %x = load i32, ptr %p, !tbaa !{!4, !2, i64 0}
  ret i32 %x
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"", !2, i64 0, !3, i64 4}
!5 = !{!"", !2, i64 0, !2, i64 4}
!6 = !{!"", !2, i64 0, !3, i64 4}
