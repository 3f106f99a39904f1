; RUN: miniopt --llvm-version=9 -loop-reduce %s | %valid14 | FileCheck %s
; Without `freeze`, a step is added again and again only if it cannot be undef.
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @accessed(
; CHECK: %at.next = getelementptr i8, i8* %at, i64 %k
define void @accessed(i8* %p, i8** %q, i64 %a, i64 %k, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %a, %entry ], [ %next, %latch ]
  %offset = mul i64 %i, %k
  %at = getelementptr i8, i8* %p, i64 %offset
  store i8 0, i8* %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sometimes_accessed(
; CHECK-NOT: .next
; CHECK: ret void
define void @sometimes_accessed(i8* %p, i8** %q, i64 %a, i64 %k, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %a, %entry ], [ %next, %latch ]
  %offset = mul i64 %i, %k
  %at = getelementptr i8, i8* %p, i64 %offset
  br i1 %c, label %then, label %latch
then:
  store i8 0, i8* %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @only_stored(
; CHECK-NOT: .next
; CHECK: ret void
define void @only_stored(i8* %p, i8** %q, i64 %a, i64 %k, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %a, %entry ], [ %next, %latch ]
  %offset = mul i64 %i, %k
  %at = getelementptr i8, i8* %p, i64 %offset
  store i8* %at, i8** %q
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @never_undef(
; CHECK: %at.next = getelementptr i8, i8* %at, i64 %k
define void @never_undef(i8* %p, i8** %q, i64 %a, i1 %c) {
entry:
  %k = select i1 true, i64 5, i64 6
  br label %loop
loop:
  %i = phi i64 [ %a, %entry ], [ %next, %latch ]
  %offset = mul i64 %i, %k
  %at = getelementptr i8, i8* %p, i64 %offset
  store i8* %at, i8** %q
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
