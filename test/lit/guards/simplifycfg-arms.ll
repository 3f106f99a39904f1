; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@perThread = thread_local global [4 x i32] zeroinitializer
declare void @use(...)

; CHECK-LABEL: @onlyFalseArm(
; CHECK: [[CHOSEN:%.*]] = select i1 %c, i32 %x, i32 %sum
; CHECK: phi i32 {{.*}}[ [[CHOSEN]], %head ]
define i32 @onlyFalseArm(i1 %first, i1 %c, i32 %x) {
entry:
  br i1 %first, label %head, label %other
other:
  call void (...) @use()
  br label %merge
head:
  store i32 %x, ptr @perThread
  br i1 %c, label %merge, label %arm
arm:
  %sum = add i32 %x, 1
  br label %merge
merge:
  %result = phi i32 [ %x, %head ], [ %sum, %arm ], [ 0, %other ]
  ret i32 %result
}

; Only the widening of a load is free.
; CHECK-LABEL: @manyWidenings(
; CHECK: phi i64
define i64 @manyWidenings(i1 %c, i2 %x) {
entry:
  br i1 %c, label %arm, label %merge
arm:
  %x4 = sext i2 %x to i4
  %x8 = zext i4 %x4 to i8
  %x16 = sext i8 %x8 to i16
  %x32 = zext i16 %x16 to i32
  %x64 = sext i32 %x32 to i64
  br label %merge
merge:
  %result = phi i64 [ %x64, %arm ], [ 0, %entry ]
  ret i64 %result
}

; CHECK-LABEL: @negatesNoCompare(
; CHECK: xor i1 %first, true
define void @negatesNoCompare(i8 %x, i1 %second) {
entry:
  %first = trunc i8 %x to i1
  br i1 %first, label %shared, label %test
test:
  br i1 %second, label %then, label %shared
then:
  call void (...) @use()
  br label %shared
shared:
  ret void
}

; CHECK-LABEL: @negatesSharedCompare(
; CHECK: xor i1 %first, true
define i1 @negatesSharedCompare(i8 %x, i1 %second) {
entry:
  %first = icmp slt i8 %x, 5
  br i1 %first, label %shared, label %test
test:
  br i1 %second, label %then, label %shared
then:
  call void (...) @use()
  br label %shared
shared:
  ret i1 %first
}

; Each thread has its own addresses, which no table can hold.
; CHECK-LABEL: @addressesOfThread(
; CHECK: switch i32
define ptr @addressesOfThread(i32 %x) {
entry:
  switch i32 %x, label %merge [ i32 0, label %a i32 1, label %b i32 2, label %c i32 3, label %d ]
a:
  br label %merge
b:
  br label %merge
c:
  br label %merge
d:
  br label %merge
merge:
  %result = phi ptr [ null, %entry ], [ getelementptr (i8, ptr @perThread, i64 4), %a ],
                    [ getelementptr (i8, ptr @perThread, i64 12), %b ], [ getelementptr (i8, ptr @perThread, i64 8), %c ],
                    [ getelementptr (i8, ptr @perThread, i64 2), %d ]
  ret ptr %result
}
