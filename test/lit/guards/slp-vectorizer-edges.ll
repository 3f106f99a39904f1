; RUN: miniopt -slp-vectorizer %s | %valid | FileCheck %s
; Where the entries of a vector phi, and the lanes of a wide load, may come from.
target triple = "x86_64-linux-gnu"
declare double @may_throw()
declare i32 @personality(...)

; Two edges from one block must bring the same value.
; CHECK-LABEL: @two_edges(
; CHECK-NOT: phi <
define void @two_edges(ptr %p, double %x, double %y, i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %a = phi double [ %x, %entry ], [ %x, %entry ]
  %b = phi double [ %y, %entry ], [ %y, %entry ]
  %u = fdiv double 1.0, %a
  %v = fdiv double 1.0, %b
  %p1 = getelementptr double, ptr %p, i64 1
  store double %u, ptr %p
  store double %v, ptr %p1
  ret void
}

; The result of an invoke does not exist before it.
; CHECK-LABEL: @after_invoke(
; CHECK-NOT: phi <
define void @after_invoke(ptr %p, double %y) personality ptr @personality {
entry:
  %x = invoke double @may_throw() to label %join unwind label %pad
join:
  %a = phi double [ %x, %entry ]
  %b = phi double [ %y, %entry ]
  %u = fdiv double 1.0, %a
  %v = fdiv double 1.0, %b
  %p1 = getelementptr double, ptr %p, i64 1
  store double %u, ptr %p
  store double %v, ptr %p1
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
}

; Nor can an invariant vector be put together in front of it.
; CHECK-LABEL: @loop_after_invoke(
; CHECK: invoke
; CHECK: insertelement
define void @loop_after_invoke(ptr %p, double %y, i1 %c) personality ptr @personality {
entry:
  %x = invoke double @may_throw() to label %loop unwind label %pad
loop:
  %u = fdiv double 1.0, %x
  %v = fdiv double 1.0, %y
  %p1 = getelementptr double, ptr %p, i64 1
  store double %u, ptr %p
  store double %v, ptr %p1
  br label %loop
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
}

; The wide load would stand after the wide store, which its first lane must not see.
; CHECK-LABEL: @load_past_the_roots(
; CHECK-NOT: load <
; CHECK: br label %loop
; CHECK-NOT: load <
; CHECK: }
define void @load_past_the_roots(ptr %p) {
entry:
  %p1 = getelementptr double, ptr %p, i64 1
  br label %loop
loop:
  %a = phi double [ 1.0, %entry ], [ %x, %loop ]
  %b = phi double [ 2.0, %entry ], [ %y, %loop ]
  %u = fdiv double 1.0, %a
  %v = fdiv double 1.0, %b
  %x = load double, ptr %p
  store double %u, ptr %p
  store double %v, ptr %p1
  %y = load double, ptr %p1
  br label %loop
}

; CHECK-LABEL: @unreachable_edge(
; CHECK-NOT: phi <
define void @unreachable_edge(ptr %p) {
entry:
  br label %join
nowhere:
  %x = fneg double %x
  %y = fneg double %y
  br label %join
join:
  %a = phi double [ 1.0, %entry ], [ %x, %nowhere ]
  %b = phi double [ 2.0, %entry ], [ %y, %nowhere ]
  %u = fdiv double 1.0, %a
  %v = fdiv double 1.0, %b
  %p1 = getelementptr double, ptr %p, i64 1
  store double %u, ptr %p
  store double %v, ptr %p1
  ret void
}
