; RUN: miniopt -loop-idiom -indvars --llvm-version=10 %s | %valid14 | FileCheck %s --check-prefix=NEW
; RUN: miniopt -loop-idiom -indvars -loop-unroll --llvm-version=9 %s | %valid14 | FileCheck %s --check-prefix=OLD
; Where `%a + %b` is 0, so is its product with an undef `%k`. A count that multiplies it out takes a `freeze`.
target triple = "x86_64-linux-gnu"

; NEW-LABEL: @distance(
; NEW: freeze i64 %k
; NEW: call void @llvm.memset
; OLD-LABEL: @distance(
; OLD-NOT: mul i64 %a, %k
; OLD: ret i64 %later
define i64 @distance(i8* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %later, %loop ]
  %to = getelementptr i8, i8* %p, i64 %j
  store i8 0, i8* %to
  %later = add i64 %j, 1
  %next = add i64 %i, 1
  %more = icmp ne i64 %i, %product
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %later
}

; The distance uses `%k` only once, but the test of the first round is written out too.
; NEW-LABEL: @first(
; NEW: freeze i64 %k
; NEW: call void @llvm.memset
; OLD-LABEL: @first(
; OLD-NOT: mul i64 %a, %k
; OLD: ret i64 %later
define i64 @first(i8* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  %part = mul i64 %b, %k
  br label %loop
loop:
  %i = phi i64 [ %product, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %later, %loop ]
  %to = getelementptr i8, i8* %p, i64 %j
  store i8 0, i8* %to
  %later = add i64 %j, 1
  %next = sub i64 %i, -1
  %more = icmp ult i64 %i, %part
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %later
}

; NEW-LABEL: @bound(
; NEW: freeze i64 %k
; NEW: call void @llvm.memset
; OLD-LABEL: @bound(
; OLD-NOT: mul i64 %a, %k
; OLD: ret i64 %later
define i64 @bound(i8* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  %part = mul i64 %b, %k
  br label %loop
loop:
  %i = phi i64 [ %part, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %later, %loop ]
  %to = getelementptr i8, i8* %p, i64 %j
  store i8 0, i8* %to
  %later = add i64 %j, 1
  %next = sub i64 %i, -1
  %more = icmp ult i64 %i, %product
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %later
}

; Here only the distance is written out.
; OLD-LABEL: @cancelled(
; OLD: call void @llvm.memset
define i64 @cancelled(i8* %p, i64 %a, i64 %b, i64 %k, i64 %n) {
entry:
  %sum = add i64 %a, %b
  %product = mul i64 %sum, %k
  %end = add i64 %product, %n
  br label %loop
loop:
  %i = phi i64 [ %product, %entry ], [ %next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %later, %loop ]
  %to = getelementptr i8, i8* %p, i64 %j
  store i8 0, i8* %to
  %later = add i64 %j, 1
  %next = add i64 %i, 1
  %more = icmp ne i64 %i, %end
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %later
}
