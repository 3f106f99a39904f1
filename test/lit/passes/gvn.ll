; RUN: miniopt -gvn %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@a = global i32 0
@b = global i32 0
declare void @unknown()
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice

; CHECK-LABEL: @distinct
; CHECK-NOT: load
; CHECK: ret i32 1
define i32 @distinct(ptr noalias %p, i64 %i) {
  %local = alloca [9 x i32]
  %at = getelementptr i32, ptr %local, i64 %i
  %next = getelementptr i32, ptr %at, i64 1
  store i32 1, ptr %at
  store i32 2, ptr %next
  store i32 3, ptr @a
  store i32 4, ptr %p
  call void @unknown()
  %v = load i32, ptr %at
  ret i32 %v
}

; CHECK-LABEL: @types
; CHECK: ret i32 1
define i32 @types(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4
  store float 2.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

; CHECK-LABEL: @part
; CHECK: ret i8 2
define i8 @part(ptr %p) {
  store i32 513, ptr %p
  %at = getelementptr i8, ptr %p, i64 1
  %v = load i8, ptr %at
  ret i8 %v
}

; CHECK-LABEL: @partlyRedundant
; CHECK: call void @unknown
; CHECK-NEXT: %v.pre = load i32, ptr %p
; CHECK: %v = phi i32
; CHECK-NEXT: ret i32 %v
define i32 @partlyRedundant(i1 %c, ptr %p) {
  br i1 %c, label %then, label %else
then:
  store i32 7, ptr %p
  br label %merge
else:
  call void @unknown()
  br label %merge
merge:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @commonFlags
; CHECK-NEXT: %a = add i32 %x, 1
; CHECK-NEXT: mul i32 %a, %a
define i32 @commonFlags(i32 %x) {
  %a = add nsw i32 %x, 1
  %b = add i32 %x, 1
  %c = mul i32 %a, %b
  ret i32 %c
}

; CHECK-LABEL: @clobbered
; CHECK: %mayAlias = load
; CHECK: %escaped = load
; CHECK: %ordered = load
; CHECK: %volatile = load
; CHECK: %jumpedBack = load
define void @clobbered(ptr %p, ptr %q) {
  %local = alloca i32
  %private = alloca i32
  store i32 1, ptr %p
  store i32 2, ptr %q
  %mayAlias = load i32, ptr %p
  call void @keep(ptr %local)
  store i32 1, ptr %local
  call void @unknown()
  %escaped = load i32, ptr %local
  store i32 1, ptr @a
  %flag = load atomic i32, ptr @b acquire, align 4
  %ordered = load i32, ptr @a
  %volatile = load volatile i32, ptr @a
  store i32 1, ptr %private
  call i32 @setjmp(ptr %q)
  %jumpedBack = load i32, ptr %private
  ret void
}

; The store of the round before was to another element.
; CHECK-LABEL: @rounds
; CHECK: %v = load i32, ptr %at
define void @rounds(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %w = add i32 %v, 1
  store i32 %w, ptr %at
  %next = add i64 %i, 1
  br label %loop
}

; CHECK-LABEL: @mightFault
; CHECK-NOT: load
; CHECK: use:
; CHECK-NEXT: load
define i32 @mightFault(i1 %c, i1 %d, ptr %p) {
  br i1 %c, label %then, label %else
then:
  store i32 7, ptr %p
  br label %use
else:
  br i1 %d, label %use, label %skip
use:
  %v = load i32, ptr %p
  ret i32 %v
skip:
  ret i32 0
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
