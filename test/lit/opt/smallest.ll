; -Os copies a loop's test and a short callee, which saves time. -Oz copies neither.
; RUN: miniopt -Os %s | FileCheck %s --check-prefix=SMALL
; RUN: miniopt -Oz %s | %valid | FileCheck %s --check-prefix=SMALLEST
; SMALL-LABEL: @loop(
; SMALL-COUNT-2: icmp
; SMALL-NOT: call i32 @short
; SMALLEST-LABEL: @loop(
; SMALLEST: icmp
; SMALLEST-NOT: icmp
; SMALLEST: call i32 @short
declare void @use(i32)

define i32 @short(i32 %x) {
  %a = mul i32 %x, %x
  %b = xor i32 %a, %x
  %c = mul i32 %b, %b
  %d = xor i32 %c, %a
  %e = mul i32 %d, %d
  %f = xor i32 %e, %b
  %g = mul i32 %f, %f
  %h = xor i32 %g, %c
  %i = mul i32 %h, %h
  ret i32 %i
}

define i32 @loop(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @use(i32 %i)
  %next = add i32 %i, 1
  br label %test
end:
  %result = call i32 @short(i32 %n)
  ret i32 %result
}
