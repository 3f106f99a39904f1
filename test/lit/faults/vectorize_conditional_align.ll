; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; RUN: miniopt -loop-vectorize %s | %status 64 lli
; The load that only some rounds make promises its alignment only for those.
; CHECK-COUNT-4: load <4 x i32>, ptr %{{.*}}, align 4
; CHECK-NOT: load <4 x i32>
target triple = "x86_64-pc-linux-gnu"
@a = global [80 x i32] zeroinitializer, align 16
define i32 @f(ptr %a, i64 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %s = phi i32 [ 0, %entry ], [ %t, %latch ]
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %v = load i32, ptr %p, align 4
  %c = icmp ne i32 %v, 0
  br i1 %c, label %then, label %latch
then:
  %w = load i32, ptr %p, align 16
  br label %latch
latch:
  %x = phi i32 [ %w, %then ], [ 1, %loop ]
  %t = add i32 %s, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %t
}
define i32 @main() {
  %r = call i32 @f(ptr getelementptr (i32, ptr @a, i64 1), i64 64)
  ret i32 %r
}
