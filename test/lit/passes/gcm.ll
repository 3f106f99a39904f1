; RUN: miniopt -gcm %s | %valid | FileCheck %s

declare void @use(i32)
declare i32 @make()
declare i32 @personality(...)

; CHECK-LABEL: @bothWays(
; CHECK-NEXT: entry:
; CHECK-NEXT: br
; CHECK: before:
; CHECK-NEXT: %sum = add nsw i32 %a, %b
; CHECK-NEXT: %third = sdiv i32 %sum, 3
; CHECK-NEXT: br
; CHECK: loop:
; CHECK-NEXT: phi
; CHECK-NEXT: %next = add i32 %i, %third
; CHECK-NEXT: br
; CHECK: done:
; CHECK-NEXT: call
; CHECK-NEXT: %last = mul i32 %i, %i
; CHECK-NEXT: %square = mul i32 %a, %a
; CHECK-NEXT: %result
define i32 @bothWays(i1 %c, i32 %a, i32 %b) {
entry:
  %square = mul i32 %a, %a
  br i1 %c, label %before, label %none
before:
  br label %loop
loop:
  %i = phi i32 [ 0, %before ], [ %next, %loop ]
  %sum = add nsw i32 %a, %b
  %third = sdiv i32 %sum, 3
  %next = add i32 %i, %third
  %last = mul i32 %i, %i
  br i1 %c, label %loop, label %done
done:
  call void @use(i32 0)
  %result = add i32 %last, %square
  ret i32 %result
none:
  ret i32 0
}

; CHECK-LABEL: @pinned(
; CHECK: %frozen = freeze
; CHECK: loop:
; CHECK-NEXT: sdiv
; CHECK-NEXT: load
; CHECK-NEXT: add
; CHECK-NEXT: %unused =
define i32 @pinned(i1 %c, i32 %a, i32 %b, ptr %p) {
entry:
  %frozen = freeze i32 %a
  br label %loop
loop:
  %q = sdiv i32 %a, %b
  %v = load i32, ptr %p
  %sum = add i32 %q, %v
  %unused = mul i32 %a, %a
  call void @use(i32 %sum)
  br i1 %c, label %loop, label %done
done:
  ret i32 %frozen
}

; A phi uses its entry in the predecessor, and two branches share what both use.
; CHECK-LABEL: @uses(
; CHECK-NEXT: entry:
; CHECK-NEXT: %shared =
; CHECK-NEXT: br
; CHECK: left:
; CHECK-NEXT: call
; CHECK-NEXT: %entered =
define i32 @uses(i1 %c, i32 %a) {
entry:
  %entered = add i32 %a, 1
  %shared = add i32 %a, 2
  br i1 %c, label %left, label %right
left:
  call void @use(i32 %shared)
  br label %join
right:
  br label %join
dead:
  ret i32 %entered
join:
  %x = phi i32 [ %entered, %left ], [ %shared, %right ]
  ret i32 %x
}

; CHECK-LABEL: @afterInvoke(
; CHECK: loop:
; CHECK-NEXT: %sum =
define void @afterInvoke(i1 %c) personality ptr @personality {
entry:
  %v = invoke i32 @make() to label %loop unwind label %pad
loop:
  %sum = add i32 %v, 1
  call void @use(i32 %sum)
  br i1 %c, label %loop, label %done
pad:
  %caught = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}

; CHECK-LABEL: @strict(
; CHECK-NEXT: entry:
; CHECK-NEXT: fadd
define float @strict(float %f) strictfp {
entry:
  %sum = fadd float %f, 1.0
  br label %next
next:
  ret float %sum
}
