; A value that is gathered in memory is read back, which `writeonly` forbids in older versions of LLVM.
; RUN: miniopt -loop-interchange --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: miniopt -loop-interchange --llvm-version=22 %s | %valid | FileCheck %s --check-prefixes=CHECK,NEW
target triple = "x86_64-linux-gnu"
@sums = global [64 x i32] zeroinitializer
@table = global [64 x [64 x i32]] zeroinitializer

; CHECK-LABEL: @parameter(
; OLD-NOT: .nest
; NEW: .nest
define void @parameter(ptr noalias writeonly %p, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr @table, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @all_parameters(
; OLD-NOT: .nest
; NEW: .nest
define void @all_parameters(ptr noalias %p, i64 %n, i64 %m) memory(read, argmem: write) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr @table, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @globals(
; OLD-NOT: .nest
; NEW: .nest
define void @globals(ptr noalias %q, i64 %n, i64 %m) memory(write, argmem: read) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr %q, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr @sums, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @may_read(
; CHECK: .nest
define void @may_read(ptr noalias %p, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %s = phi i32 [ 0, %before ], [ %sum, %body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %body, label %after
body:
  %from = getelementptr [64 x i32], ptr @table, i64 %j, i64 %i
  %x = load i32, ptr %from
  %sum = add i32 %s, %x
  %j.next = add nsw i64 %j, 1
  br label %inner
after:
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 %s, ptr %to
  %i.next = add nsw i64 %i, 1
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @gathers_nothing(
; CHECK: .nest
define void @gathers_nothing(ptr writeonly %p, i64 %n, i64 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %before, label %exit
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %body ]
  %j.more = icmp slt i64 %j, %m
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
