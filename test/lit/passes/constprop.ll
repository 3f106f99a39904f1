; RUN: miniopt -constprop %s | %valid | FileCheck %s
declare void @use(...)

; CHECK-LABEL: @identities
; CHECK-NEXT: @use(i32 %x, i32 0, i32 0, i32 0, float %f)
define void @identities(i32 %x, float %f) {
  %a = add i32 0, %x
  %b = sub i32 %a, 0
  %c = mul i32 %b, 1
  %d = sdiv i32 %c, 1
  %zero = mul i32 %x, 0
  %quotient = udiv i32 0, %x
  %difference = sub i32 %d, %x
  %g = fadd float %f, -0.0
  %h = fsub float %g, 0.0
  %i = fmul float 1.0, %h
  %j = fdiv float %i, 1.0
  call void (...) @use(i32 %d, i32 %zero, i32 %quotient, i32 %difference, float %j)
  ret void
}

; CHECK-LABEL: @notForFloats
; CHECK-NEXT: fadd
; CHECK-NEXT: fmul
; CHECK-NEXT: fsub
; CHECK-NEXT: fdiv
; CHECK-NEXT: fdiv
define void @notForFloats(float %f) {
  fadd float %f, 0.0
  fmul float %f, 0.0
  fsub float %f, %f
  fdiv float 0.0, %f
  fdiv float %f, %f
  ret void
}

; The value goes round the loop unchanged. The branch stays.
; CHECK-LABEL: @fixedPoint
; CHECK-NOT: phi
; CHECK: br i1 true, label %loop, label %done
; CHECK: ret i32 %x
define i32 @fixedPoint(i32 %x) {
entry:
  br label %loop
loop:
  %v = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = add i32 %v, 0
  %more = icmp eq i32 1, 1
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; CHECK-LABEL: @doesNotDominate
; CHECK: phi i32 [ poison, %entry ], [ %y, %then ]
; CHECK: %p = add i32 %p, 0
define i32 @doesNotDominate(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %done
then:
  %y = mul i32 %x, %x
  br label %done
done:
  %v = phi i32 [ poison, %entry ], [ %y, %then ]
  ret i32 %v
dead:
  %p = add i32 %p, 0
  ret i32 %p
}
