; Nests that C does not give.
; RUN: miniopt -loop-interchange --llvm-version=16 %s | %valid | FileCheck %s
target datalayout = "e-p:64:64-i64:64-ni:2"

; CHECK-LABEL: @latch_is_a_switch(
; CHECK-NOT: .nest
define void @latch_is_a_switch(ptr %p, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  switch i64 %j, label %inner []
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @switch_leaves_if_true(
; CHECK-NOT: .nest
define void @switch_leaves_if_true(ptr %p, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  switch i1 %j.more, label %body [ i1 true, label %after ]
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; Its lowest 64 bits are 20.
; CHECK-LABEL: @bound_is_too_wide(
; CHECK-NOT: .nest
define void @bound_is_too_wide(ptr %p, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %wide = sext i64 %j to i128
  %j.more = icmp slt i128 %wide, -18446744073709551596
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @counts_in_far_pointers(
; CHECK-NOT: .nest
define void @counts_in_far_pointers(ptr %p, i64 %n, ptr addrspace(64) %from, ptr addrspace(64) %last) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi ptr addrspace(64) [ %from, %outer ], [ %j.next, %body ]
  %j.more = icmp ult ptr addrspace(64) %j, %last
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %n, i64 %i
  store i32 1, ptr %to
  %j.next = getelementptr i8, ptr addrspace(64) %j, i64 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @has_funclets(
; CHECK-NOT: .nest
declare i32 @__CxxFrameHandler3(...)
declare void @may_throw()
define void @has_funclets(ptr %p, i64 %n) personality ptr @__CxxFrameHandler3 {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
done:
  ret void
}

; CHECK-LABEL: @nothing_changes(
; CHECK: br label %end
define void @nothing_changes(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  br label %end
end:
  ret void
}

; Its address may not be compared.
; CHECK-LABEL: @error_slot(
; CHECK-NOT: .nest
define void @error_slot(ptr %p, ptr swifterror %q, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %x = load ptr, ptr %q
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @two_address_spaces(
; CHECK-NOT: .nest
define void @two_address_spaces(ptr %p, ptr addrspace(1) %q, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to
  %x = load i32, ptr addrspace(1) %q
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @addresses_may_change(
; CHECK-NOT: .nest
define void @addresses_may_change(ptr addrspace(2) %p, ptr addrspace(2) %q, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr addrspace(2) %p, i64 %j, i64 %i
  store i32 1, ptr addrspace(2) %to
  %x = load i32, ptr addrspace(2) %q
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; The original may never look at the pointers. What its accesses promise is not copied.
; CHECK-LABEL: @scopes(
; CHECK: freeze ptr
; CHECK: freeze ptr
; CHECK: store i32 1, ptr %to.nest{{$}}
; CHECK: load i32, ptr %q{{$}}
define void @scopes(ptr %p, ptr %q, i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %p, i64 %j, i64 %i
  store i32 1, ptr %to, !noalias !0, !llvm.access.group !3
  %x = load i32, ptr %q, !alias.scope !0
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @test_is_a_switch(
; CHECK-NOT: .nest
define void @test_is_a_switch() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  switch i64 %i, label %body [ i64 9, label %exit ]
body:
  %next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; The value would have to be read back from `%p`.
; CHECK-LABEL: @may_only_write(
; CHECK-NOT: .nest
define void @may_only_write(ptr noalias writeonly %p, ptr noalias %q, ptr noalias %r, i32 %a) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, 64
  br i1 %i.more, label %before, label %exit
before:
  %value = freeze i32 %a
  %first = getelementptr i32, ptr %p, i64 %i
  store i32 %value, ptr %first
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, 64
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  store i32 1, ptr %to
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  store i32 %value, ptr %r
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = distinct !{}
