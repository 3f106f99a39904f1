; RUN: miniopt -pre %s -o %t && %valid < %t | %keeps %s
; RUN: FileCheck %s --implicit-check-not='.pre =' < %t

declare void @use(i32)
declare i32 @setjmp(ptr) returns_twice

; The copy stands as late as it can, and only the flags that all have are left.
; CHECK-LABEL: @triangle(
; CHECK: entry.edge:
; CHECK-NEXT: .pre = mul nuw i32 %a, %b
; CHECK: %s = mul nuw i32 %a, %b
; CHECK: %t = phi i32
; CHECK-NOT: mul
define i32 @triangle(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %join
then:
  %s = mul nuw nsw i32 %a, %b
  call void @use(i32 %s)
  br label %join
join:
  %t = mul nuw i32 %b, %a
  ret i32 %t
}

; CHECK-LABEL: @loop(
; CHECK: .pre = sdiv i32 %a, %b
; CHECK: loop:
; CHECK-NOT: sdiv
; CHECK: ret void
define void @loop(i1 %c, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %kept, %loop ]
  %q = sdiv i32 %a, %b
  %kept = add i32 %i, %q
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @fully(
; CHECK: %kept = add i32 %a, 1
define i32 @fully(i32 %a) {
entry:
  %kept = add nsw i32 %a, 1
  %gone1 = add i32 %a, 1
  br label %next
next:
  %gone2 = add nsw i32 %a, 1
  ret i32 %gone2
}

; No path may get longer: the loop may run no round, and the two branches gain nothing from a common copy.
define void @noGain(i1 %c, i1 %d, i32 %a, i32 %b) {
entry:
  br label %test
test:
  br i1 %c, label %body, label %done
body:
  %kept1 = mul i32 %a, %b
  br label %test
done:
  br i1 %d, label %left, label %right
left:
  %kept2 = add i32 %a, %b
  ret void
right:
  %kept3 = add i32 %a, %b
  ret void
}

define void @divisionAfterCall(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %join
then:
  %kept1 = sdiv i32 %a, %b
  br label %join
join:
  call void @use(i32 0)
  %kept2 = sdiv i32 %a, %b
  br label %done
done:
  ret void
}

define void @divisionBeyondCall(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %join
then:
  %kept1 = sdiv i32 %a, %b
  br label %join
join:
  call void @use(i32 0)
  br label %done
done:
  %kept2 = sdiv i32 %a, %b
  ret void
}

define void @divisionAfterLoop(i1 %c, i1 %d, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %wait
then:
  %kept1 = sdiv i32 %a, %b
  br label %wait
wait:
  br i1 %d, label %wait, label %done
done:
  %kept2 = sdiv i32 %a, %b
  ret void
}

define void @endless(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %spin
then:
  %kept1 = load i32, ptr %p
  %kept2 = add i32 %kept1, 1
  br label %spin
spin:
  br label %spin
}

define void @unsplittable(ptr %to, i32 %a) {
entry:
  indirectbr ptr %to, [ label %then, label %join ]
then:
  %kept1 = mul i32 %a, %a
  br label %join
join:
  %kept2 = mul i32 %a, %a
  ret void
}

define void @returnsTwice(i1 %c, i32 %a, ptr %buffer) {
entry:
  %kept1 = mul i32 %a, %a
  %again = call i32 @setjmp(ptr %buffer)
  %kept2 = mul i32 %a, %a
  ret void
}
