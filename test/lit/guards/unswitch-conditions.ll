; Which conditions simple-loop-unswitch sees, and what it expects them to cost.
; RUN: miniopt '-simple-loop-unswitch<threshold=7>' %s | %valid | FileCheck %s
declare void @use(...)
declare i1 @combine(i1, i1)
declare i32 @personality(...)
@flag = global i1 false

; CHECK-LABEL: @whole_is_invariant(
; CHECK: br i1 %both, label %loop.us
define void @whole_is_invariant(i1 %a, i1 %b) {
entry:
  %both = and i1 %a, %b
  br label %loop
loop:
  br i1 %both, label %then, label %latch
then:
  call void (...) @use()
  br label %latch
latch:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @call_is_no_select(
; CHECK-NOT: .us
; CHECK: ret void
define void @call_is_no_select(i1 %c) {
entry:
  br label %loop
loop:
  %either = call i1 @combine(i1 true, i1 %c)
  br i1 %either, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @part_lies_too_deep(
; CHECK-NOT: .us
; CHECK: ret void
define void @part_lies_too_deep(i1 %c) {
entry:
  br label %loop
loop:
  %v = load volatile i1, ptr @flag
  %all1 = and i1 %c, %v
  %all2 = and i1 %all1, %v
  %all3 = and i1 %all2, %v
  %all4 = and i1 %all3, %v
  br i1 %all4, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @callee_is_no_condition(
; CHECK-NOT: .us
; CHECK: ret void
define void @callee_is_no_condition(ptr %callee) personality ptr @personality {
entry:
  br label %loop
loop:
  invoke void %callee(i32 0) to label %loop unwind label %end
end:
  %pad = landingpad { ptr, i32 } cleanup
  ret void
}

; CHECK-LABEL: @switch_has_no_case(
; CHECK-NOT: .us
; CHECK: ret void
define void @switch_has_no_case(i32 %k) {
entry:
  br label %loop
loop:
  switch i32 %k, label %latch []
latch:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @second_branch_is_decided_too(
; CHECK: loop.us:
define void @second_branch_is_decided_too(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %middle
then:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  br label %middle
middle:
  br i1 %c, label %large, label %latch
large:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  br label %latch
latch:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @all_cases_share_much(
; CHECK-NOT: .us
; CHECK: ret void
define void @all_cases_share_much(i32 %k) {
entry:
  br label %loop
loop:
  switch i32 %k, label %middle [ i32 1, label %then ]
then:
  call void (...) @use()
  br label %middle
middle:
  br label %large
large:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  br label %latch
latch:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @each_case_needs_a_copy(
; CHECK-NOT: .us
; CHECK: ret void
define void @each_case_needs_a_copy(i32 %k) {
entry:
  br label %loop
loop:
  switch i32 %k, label %latch [ i32 1, label %then i32 2, label %then i32 3, label %then ]
then:
  call void (...) @use()
  br label %latch
latch:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @no_copy_keeps_the_switch(
; CHECK: .us
define void @no_copy_keeps_the_switch(i32 %k) {
entry:
  br label %loop
loop:
  switch i32 %k, label %latch [ i32 1, label %then ]
then:
  call void (...) @use()
  br label %latch
latch:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %end
end:
  ret void
}
