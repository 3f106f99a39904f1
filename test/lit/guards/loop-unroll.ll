; RUN: miniopt -loop-unroll %s | %valid | FileCheck %s
; RUN: miniopt -loop-unroll-full %s | not grep -F .unrolled
; RUN: miniopt '-loop-unroll<no-runtime;threshold=0>' %s | FileCheck %s --check-prefix=LESS
target triple = "x86_64-pc-linux-gnu"
declare void @use(...)
declare i32 @personality(...)
declare void @alone() noduplicate

; The loop is sure to reach its test, so the count needs no freeze.
; CHECK-LABEL: @in_part(
; CHECK-NOT: freeze
; CHECK: loop.unrolled:
; LESS-LABEL: @in_part(
; LESS-NEXT: entry:
; LESS-NEXT: br label %loop{{$}}
define void @in_part(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A count of one forbids it.
; CHECK-LABEL: @count_of_one(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @count_of_one() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 1
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; So does this pragma.
; CHECK-LABEL: @only_what_is_asked(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @only_what_is_asked() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 3
  br i1 %more, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

; The call must stay unique.
; CHECK-LABEL: @cannot_be_copied(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @cannot_be_copied() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @alone()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The pragma asks for no remainder, and no peeling.
; CHECK-LABEL: @full_or_nothing(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @full_or_nothing(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = phi i32 [ 1, %entry ], [ 0, %loop ]
  store i64 %i, ptr %p
  store i32 %first, ptr %q
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}

; The pragma forbids a remainder.
; CHECK-LABEL: @no_remainder(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @no_remainder(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !3
end:
  ret void
}

; A vectorized loop is not written out for more than a few rounds, nor peeled.
; CHECK-LABEL: @vectorized_nine_times(
; CHECK-NOT: .copy
; CHECK: loop:
define void @vectorized_nine_times(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %odd = phi i64 [ 0, %entry ], [ 1, %loop ]
  store i64 %odd, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 9
  br i1 %more, label %loop, label %end, !llvm.loop !4
end:
  ret void
}

; The vectorizer has interleaved it.
; CHECK-LABEL: @vectorized(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @vectorized(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !4
end:
  ret void
}

; A count that is missing, or no number, asks for no particular count.
; CHECK-LABEL: @odd_pragmas(
; CHECK: and i64 {{.*}}, -4
define void @odd_pragmas(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !6
end:
  ret void
}

; The same.
; CHECK-LABEL: @pragma_with_text(
; CHECK: and i64 {{.*}}, -4
define void @pragma_with_text(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !7
end:
  ret void
}

; The same.
; CHECK-LABEL: @pragma_with_float(
; CHECK: and i64 {{.*}}, -4
define void @pragma_with_float(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !8
end:
  ret void
}

; Where it is not unrolled fully, a body of four rounds would never run.
; CHECK-LABEL: @two_rounds(
; CHECK-NOT: loop:
; CHECK: ret void
; LESS-LABEL: @two_rounds(
; LESS-NEXT: entry:
; LESS-NEXT: %bound =
; LESS-NEXT: br label %loop{{$}}
; LESS: loop:
; LESS-NEXT: %i = phi i64 [ %x, %entry ]
define void @two_rounds(ptr %p, i64 %x) {
entry:
  %bound = add nsw i64 %x, 2
  br label %loop
loop:
  %i = phi i64 [ %x, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each copy brings its own value to the exit.
; CHECK-LABEL: @result_of_each_round(
; CHECK: = phi i64 {{([^]]*\]){4}$}}
define i64 @result_of_each_round(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %end, label %latch
latch:
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  %last = phi i64 [ %i, %loop ], [ 7, %latch ]
  ret i64 %last
}

; A body with branches gains little.
; CHECK-LABEL: @branches(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @branches(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i64 %i, ptr %p
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; So does one with calls.
; CHECK-LABEL: @calls(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @calls(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Or a large one.
; CHECK-LABEL: @large(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @large(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The factor does not fit the type of the count.
; CHECK-LABEL: @narrow_counter(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @narrow_counter(i2 %bound) {
entry:
  br label %loop
loop:
  %i = phi i2 [ 0, %entry ], [ %next, %loop ]
  %next = add i2 %i, 1
  %more = icmp ne i2 %next, %bound
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The call may end the program in the first round, while %n is poison.
; CHECK-LABEL: @may_never_test(
; CHECK: freeze i64
; CHECK: loop.unrolled:
define void @may_never_test(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; With an odd %n, only the call ends this loop.
; CHECK-LABEL: @may_step_over(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @may_step_over(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 2
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; The count is that of the back edges, so each copy keeps a test that is not the last thing in a round.
; CHECK-LABEL: @test_on_top(
; CHECK: br i1 %more.copy, label %body.copy, label %end
; CHECK: br i1 %more.copy.1, label %body.copy.1, label %end
; CHECK: ret void
define void @test_on_top(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i64 %i, %n
  br i1 %more, label %body, label %end
body:
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  br label %loop, !llvm.loop !5
end:
  ret void
}

; The second phi would ask for another peeling.
; CHECK-LABEL: @peeled_once(
; CHECK: @use(i32 1, i32 2)
; CHECK: loop:
; CHECK: @use(i32 0, i32 %second)
; CHECK-NOT: @use
; CHECK: ret void
; LESS-LABEL: @peeled_once(
; LESS-NEXT: entry:
; LESS-NEXT: br label %loop{{$}}
define void @peeled_once(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = phi i32 [ 1, %entry ], [ 0, %loop ]
  %second = phi i32 [ 2, %entry ], [ %first, %loop ]
  call void (...) @use(i32 %first, i32 %second)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The copy would cost too much.
; CHECK-LABEL: @too_large_to_peel(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @too_large_to_peel(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = phi i32 [ 1, %entry ], [ 0, %loop ]
  call void (...) @use(i32 %first, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
  i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
  i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
  i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
  i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Only an innermost loop is.
; CHECK-LABEL: @nest_is_not_peeled(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @nest_is_not_peeled(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = phi i32 [ 1, %entry ], [ 0, %latch ]
  br label %inner
inner:
  call void (...) @use(i32 %first)
  br i1 %c, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A hundred rounds of this are too large.
; CHECK-LABEL: @grows_too_much(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @grows_too_much() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The arm that no round takes does not count.
; CHECK-LABEL: @dead_arm_is_free(
; CHECK-NOT: phi
; CHECK: ret void
define void @dead_arm_is_free() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %never = icmp eq i64 %i, 99
  br i1 %never, label %then, label %latch
then:
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  call void (...) @use(i64 %i)
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 20
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A block of a cycle with two ways in may be reached from a later one, and so may the back edge.
; CHECK-LABEL: @entered_from_below(
; CHECK: @use(i64 0)
; CHECK: @use(i64 1)
; CHECK: @use(i64 2)
define void @entered_from_below(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void (...) @use(i64 %i)
  br i1 true, label %two, label %one
one:
  br i1 %c, label %latch, label %two
two:
  br label %one
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The same, with the two ways exchanged.
; CHECK-LABEL: @entered_from_below_too(
; CHECK: @use(i64 0)
; CHECK: @use(i64 1)
; CHECK: @use(i64 2)
define void @entered_from_below_too(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  call void (...) @use(i64 %i)
  br i1 false, label %one, label %two
one:
  br i1 %c, label %latch, label %two
two:
  br label %one
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; No formula counts this loop, but running it on its constants does.
; CHECK-LABEL: @ends_by_folding(
; CHECK: @use(i64 1)
; CHECK-NEXT: @use(i64 3)
; CHECK-NEXT: ret
define void @ends_by_folding() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  call void (...) @use(i64 %i)
  %next = mul i64 %i, 3
  %more = icmp slt i64 %next, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Its first round knows only a branch inside, so it is not run further.
; CHECK-LABEL: @decides_no_exit(
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: loop:
; CHECK-NOT: {{\.(copy|unrolled)}}
; CHECK: ret void
define void @decides_no_exit(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %latch ]
  %late = icmp eq i64 %i, 3
  br i1 %late, label %then, label %latch
then:
  br i1 true, label %end, label %latch
latch:
  call void (...) @use(i64 %i)
  %next = mul i64 %i, 3
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The first operand of an invoke is a constant, but no condition.
; CHECK-LABEL: @invoke_is_no_choice(
; CHECK: @use(i64 0)
; CHECK: @use(i64 1)
define void @invoke_is_no_choice() personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  invoke void (...) @use(i64 %i) to label %latch unwind label %handler
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %end
handler:
  %thrown = landingpad i32 cleanup
  ret void
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 1}}
!1 = distinct !{!1, !{!"llvm.loop.disable_nonforced"}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.full"}}
!3 = distinct !{!3, !{!"llvm.loop.unroll.runtime.disable"}}
!4 = distinct !{!4, !{!"llvm.loop.isvectorized", i32 1}}
!5 = distinct !{!5, !{!"llvm.loop.unroll.count", i32 2}}
!6 = distinct !{!6, !{!"llvm.loop.unroll.count", i32 2, i32 2}}
!7 = distinct !{!7, !{!"llvm.loop.unroll.count", !"two"}}
!8 = distinct !{!8, !{!"llvm.loop.unroll.count", float 2.0}}
