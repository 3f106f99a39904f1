; RUN: miniopt -loop-vectorize --llvm-version=10 --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=NEW
; RUN: miniopt -loop-vectorize --llvm-version=9 --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: miniopt -loop-interchange --llvm-version=10 --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=NEW-NEST
; RUN: miniopt -loop-interchange --llvm-version=9 --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=OLD-NEST
; RUN: miniopt -loop-vectorize -loop-interchange --llvm-version=9 --pass-remarks=. -disable-output %s 2>&1 \
; RUN:   | not grep -E 'in @(nest_)?(first|bound)]'
; RUN: miniopt -loop-vectorize --llvm-version=9 %s | %valid14 | not grep ' = freeze'
; Where `%a + %b` is 0, so is its product with an undef `%k`. Multiplied out, that takes a `freeze`, which LLVM 9 lacks.
target triple = "x86_64-linux-gnu"

; NEW: is vectorized{{.*}} in @plain]
; OLD: is vectorized{{.*}} in @plain]
define void @plain(i64* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i64, i64* %p, i64 %i
  store i64 1, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; NEW: is vectorized{{.*}} in @counter]
; OLD: a value depends on the round before{{.*}} in @counter]
define void @counter(i64* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ %a, %entry ], [ %later, %loop ]
  %later = add i64 %j, %k
  %to = getelementptr i64, i64* %p, i64 %i
  store i64 %j, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; NEW: is vectorized{{.*}} in @address]
; OLD: an address cannot be computed anew{{.*}} in @address]
define void @address(i64* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %shifted = add i64 %i, %product
  %to = getelementptr i64, i64* %p, i64 %shifted
  store i64 1, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; NEW: is vectorized{{.*}} in @first]
; OLD: cannot be computed in advance{{.*}} in @first]
define void @first(i64* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %shifted = add i64 %i, %product
  %to = getelementptr i64, i64* %p, i64 %i
  store i64 1, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %shifted, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; NEW: is vectorized{{.*}} in @bound]
; OLD: cannot be computed in advance{{.*}} in @bound]
define void @bound(i64* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i64, i64* %p, i64 %i
  store i64 1, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %i, %product
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; Each address uses `%k` once, and is not undef. Only their distance uses it twice.
; NEW: is vectorized{{.*}} in @distance]
; OLD: is vectorized{{.*}} in @distance]
define void @distance(i64* %p, i64* %q, i64 %a, i64 %k, i64 %n) {
entry:
  %product = mul i64 %a, %k
  %source = getelementptr i64, i64* %q, i64 %product
  %target = getelementptr i64, i64* %p, i64 %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, i64* %source, i64 %i
  %to = getelementptr i64, i64* %target, i64 %i
  %value = load i64, i64* %from
  store i64 %value, i64* %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; NEW-NEST: is interchanged{{.*}} in @nest_first]
; OLD-NEST: does not count between linear bounds{{.*}} in @nest_first]
define void @nest_first([64 x i32]* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %outer
outer:
  %i = phi i64 [ %product, %entry ], [ %i.next, %after ]
  %i.more = icmp ne i64 %i, %n
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp ne i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], [64 x i32]* %p, i64 %j, i64 %i
  store i32 1, i32* %to
  %j.next = add i64 %j, 1
  br label %inner
after:
  %i.next = add i64 %i, 1
  br label %outer
exit:
  ret void
}

; NEW-NEST: is interchanged{{.*}} in @nest_bound]
; OLD-NEST: does not count between linear bounds{{.*}} in @nest_bound]
define void @nest_bound([64 x i32]* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after ]
  %i.more = icmp ne i64 %i, %product
  br i1 %i.more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %j.more = icmp ne i64 %j, %n
  br i1 %j.more, label %body, label %after
body:
  %to = getelementptr [64 x i32], [64 x i32]* %p, i64 %j, i64 %i
  store i32 1, i32* %to
  %j.next = add i64 %j, 1
  br label %inner
after:
  %i.next = add i64 %i, 1
  br label %outer
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 2}
