; RUN: miniopt -passes='print<domtree>,print<postdomtree>,print<domfrontier>,print<loops>,print<scalar-evolution>,print<liveness>,print<callgraph>' -disable-output %s 2>&1 | FileCheck %s --strict-whitespace --match-full-lines
;      CHECK:Dominator tree of @f:
; CHECK-NEXT:  %entry
; CHECK-NEXT:    %loop
; CHECK-NEXT:      %body
; CHECK-NEXT:      %done
; CHECK-NEXT:  %dead (unreachable)
; CHECK-NEXT:Post-dominator tree of @f:
; CHECK-NEXT:  %done
;  CHECK-DAG:    %loop
;  CHECK-DAG:      %body
;  CHECK-DAG:      %entry
;  CHECK-DAG:    %dead
;      CHECK:Dominance frontiers of @f:
; CHECK-NEXT:  %entry: none
; CHECK-NEXT:  %loop: %loop
; CHECK-NEXT:  %body: %loop
;      CHECK:  loop %loop at depth 1
; CHECK-NEXT:    blocks: %loop, %body
; CHECK-NEXT:    preheader: %entry; latches: %body; exits: %done
;      CHECK:    leaves from %loop after the back edge is taken 5 times
; CHECK-NEXT:    %i = 2 * round(%loop)
; CHECK-NEXT:    %at = %p + 8 * round(%loop)
;      CHECK:Live values of @f:
; CHECK-NEXT:  %entry
; CHECK-NEXT:    in:  %p
; CHECK-NEXT:    out: %p
; CHECK-NEXT:  %loop
; CHECK-NEXT:    in:  %p
; CHECK-NEXT:    out: %p, %i
; CHECK-NEXT:  %body
; CHECK-NEXT:    in:  %p, %i
; CHECK-NEXT:    out: %p, %next
;      CHECK:  @f (recursive) calls @f, a pointer

; Looking is no reason to drop optnone.
; RUN: miniopt '-print<callgraph>' %s 2>/dev/null | grep optnone

define void @f(ptr %p) noinline optnone {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i64 %i, 10
  br i1 %more, label %body, label %done
body:
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  call void @f(ptr %at)
  call void %p()
  %next = add nsw i64 %i, 2
  br label %loop
done:
  ret void
dead:
  br label %done
}
