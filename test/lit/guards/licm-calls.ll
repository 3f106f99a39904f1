; RUN: miniopt -licm %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@read = global i32 0
@written = global i32 0
declare i32 @only_writes() memory(write) nounwind willreturn
declare i32 @reads_through(ptr, i64) memory(argmem: read) nounwind willreturn
declare void @writes_through(ptr, i32) memory(argmem: write) nounwind willreturn

; CHECK-LABEL: @writer(
; CHECK: loop:
; CHECK: call i32 @only_writes()
define void @writer(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = call i32 @only_writes()
  store i32 %i, ptr @written
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A number among the arguments is no place that the call reads.
; CHECK-LABEL: @number_as_argument(
; CHECK: call i32 @reads_through(
; CHECK: loop:
define void @number_as_argument(i32 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = call i32 @reads_through(ptr @read, i64 %size)
  call void @writes_through(ptr @written, i32 %i)
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
