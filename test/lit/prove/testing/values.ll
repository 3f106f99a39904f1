; Wrong rewrites of arithmetic, each with its smallest counterexample.
; RUN: %status 4 env PATH= %build/bin/miniopt -w -j1 --prove %s 2>&1 | FileCheck %s

; CHECK-LABEL: @src_division: wrong: for %x = -1 it returns -1, not 0
; CHECK: they part at %r, which is -1 and was 0
; CHECK-NEXT: values.ll:[[#@LINE+2]]: %r = sdiv i32 %x, 2
define i32 @src_division(i32 %x) {
  %r = sdiv i32 %x, 2
  ret i32 %r
}
define i32 @tgt_division(i32 %x) {
  %r = ashr i32 %x, 1
  ret i32 %r
}

; CHECK-LABEL: @src_flag: wrong: for %x = 127 it returns poison, not -128
; CHECK: %r is poison: nsw overflows
define i8 @src_flag(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}
define i8 @tgt_flag(i8 %x) {
  %r = add nsw i8 %x, 1
  ret i8 %r
}

; CHECK-LABEL: @src_undef: wrong: for %x = undef it returns
define i8 @src_undef(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_undef(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; CHECK-LABEL: @src_select: wrong: for %a = false, %b = poison it returns poison, not false
define i1 @src_select(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
define i1 @tgt_select(i1 %a, i1 %b) {
  %r = and i1 %a, %b
  ret i1 %r
}

; CHECK-LABEL: @src_zero: wrong: for %x = -0.0 it returns -0.0, not 0.0
define half @src_zero(half %x) {
  %r = fadd half %x, 0.0
  ret half %r
}
define half @tgt_zero(half %x) {
  ret half %x
}

; CHECK-LABEL: @src_range: wrong: for %x = -1 it returns poison, not -1
; CHECK: the value is outside its range
define i8 @src_range(i8 %x) {
  ret i8 %x
}
define range(i8 0, -128) i8 @tgt_range(i8 %x) {
  ret i8 %x
}

; CHECK-LABEL: @src_hoisted: wrong: for %x = 0 it has undefined behaviour: it divides by zero
define i32 @src_hoisted(i32 %x) {
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %none, label %some
some:
  %r = udiv i32 7, %x
  ret i32 %r
none:
  ret i32 0
}
define i32 @tgt_hoisted(i32 %x) {
  %r = udiv i32 7, %x
  ret i32 %r
}

; CHECK-LABEL: @src_endless: wrong: it loops for ever, where the original returns
define void @src_endless() {
  ret void
}
define void @tgt_endless() {
  br label %loop
loop:
  br label %loop
}

; The state never repeats, but nothing that changes decides the branch.
; CHECK-LABEL: @src_stuck: wrong: for %n = 1 it loops for ever, where the original returns
define void @src_stuck(i32 %n) {
  ret void
}
define void @tgt_stuck(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %again = icmp slt i32 0, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
