; RUN: miniopt -function-attrs -reuse-calls --pass-remarks=reuse-calls %s 2>%t | %valid > /dev/null
; RUN: FileCheck %s --implicit-check-not='is reused' < %t
@g = global i32 0

define i32 @reads(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = load i32, ptr @g
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

define i32 @writes(i32 %n) memory(write) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr @g
  %step = add i32 %i, 1
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}

; CHECK: is reused{{.*}} in @sometimes_written]
define void @sometimes_written(i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %result = call i32 @reads(i32 %n)
  br i1 %c, label %write, label %latch
write:
  store i32 %result, ptr @g
  br label %latch
latch:
  %more = icmp slt i32 %result, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @always_written(i32 %n) {
entry:
  br label %loop
loop:
  %result = call i32 @reads(i32 %n)
  store i32 %result, ptr @g
  %more = icmp slt i32 %result, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @callee_writes(i32 %n) {
entry:
  br label %loop
loop:
  %result = call i32 @writes(i32 %n)
  store i32 0, ptr @g
  %more = icmp slt i32 %result, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
