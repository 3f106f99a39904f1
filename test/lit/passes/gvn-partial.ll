; Arithmetic that the paths into a block have done already, and stores of what a fill has left.
; RUN: miniopt -gvn %s | %valid | FileCheck %s

; CHECK-LABEL: @onOnePath(
; CHECK: %s = mul i32 %a, %b
; CHECK: right:
; CHECK-NEXT: %t.pre = mul i32 %b, %a
; CHECK: phi i32
define i32 @onOnePath(i1 %c, i1 %d, i32 %a, i32 %b, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %s = mul nsw i32 %a, %b
  store i32 %s, ptr %p
  br label %join
right:
  br label %join
join:
  %t = mul i32 %b, %a
  ret i32 %t
}

; CHECK-LABEL: @throughPhis(
; CHECK-NOT: add i32 %x
; CHECK: phi i32 {{.*}}%s
define i32 @throughPhis(i1 %c, i1 %d, i32 %a, i32 %b, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %s = add i32 %a, 1
  store i32 %s, ptr %p
  br label %join
right:
  %r = add i32 %b, 1
  br label %join
join:
  %x = phi i32 [ %a, %left ], [ %b, %right ]
  %t = add i32 %x, 1
  ret i32 %t
}

; CHECK-LABEL: @tooCheap(
; CHECK: join:
; CHECK: %t = add
define i32 @tooCheap(i1 %c, i1 %d, i32 %a, i32 %b, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %s = add i32 %a, 1
  store i32 %s, ptr %p
  br label %join
right:
  br label %join
join:
  %x = phi i32 [ %a, %left ], [ %b, %right ]
  %t = add i32 %x, 1
  ret i32 %t
}

; CHECK-LABEL: @mayTrap(
; CHECK: join:
; CHECK-NEXT: %t = udiv
define i32 @mayTrap(i1 %c, i1 %d, i32 %a, i32 %b, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %s = udiv i32 %a, %b
  store i32 %s, ptr %p
  br label %join
right:
  br label %join
join:
  %t = udiv i32 %a, %b
  ret i32 %t
}

; CHECK-LABEL: @beforeAChoice(
; CHECK: join:
; CHECK-NEXT: %t = mul
define i32 @beforeAChoice(i1 %c, i1 %d, i32 %a, i32 %b, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %s = mul i32 %a, %b
  store i32 %s, ptr %p
  br label %join
right:
  br i1 %d, label %join, label %out
join:
  %t = mul i32 %a, %b
  ret i32 %t
out:
  ret i32 0
}

; CHECK-LABEL: @inALoopHeader(
; CHECK: %t = mul i32 %i, 3
define i32 @inALoopHeader(i32 %a, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %t = mul i32 %i, 3
  %next = add i32 %i, 1
  %u = mul i32 %next, 3
  br i1 %c, label %loop, label %done
done:
  ret i32 %t
}

; CHECK-LABEL: @afterAFill(
; CHECK-NOT: store i32 0
; CHECK: store i32 1
define void @afterAFill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  store i32 0, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %next
  ret void
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @undefOverPoison(
; CHECK: store i32 undef
define void @undefOverPoison(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 poison, i64 16, i1 false)
  store i32 undef, ptr %p
  ret void
}

declare noalias ptr @newTable() allockind("alloc,uninitialized") "alloc-family"="own"
declare void @fillTable(ptr)

; CHECK-LABEL: @invariantOnceFilled(
; CHECK: phi i32 [ %first, %reuse ], [ %v.pre, %make ]
define i32 @invariantOnceFilled(i1 %c, ptr %old) {
entry:
  br i1 %c, label %make, label %reuse
make:
  %new = call ptr @newTable()
  call void @fillTable(ptr %new)
  br label %join
reuse:
  %first = load i32, ptr %old
  br label %join
join:
  %table = phi ptr [ %new, %make ], [ %old, %reuse ]
  %v = load i32, ptr %table, !invariant.load !{}
  ret i32 %v
}
