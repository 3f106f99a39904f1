; A parameter that is warned about has no effect, even if it starts like one that the pass knows.
; RUN: miniopt -passes='loop-unroll' %s -o %t
; RUN: miniopt -passes='loop-unroll<count:3>' %s | diff %t -
; RUN: miniopt -passes='loop-unroll<count=3x>' %s | diff %t -
; RUN: miniopt -passes='loop-unroll<count=3>' %s | not diff %t -
declare void @use(i32)

define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
