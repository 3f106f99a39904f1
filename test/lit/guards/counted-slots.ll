; A slot with an element count may be empty, so a load from it is not speculated. Here a pointer has no known size.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s

; CHECK-LABEL: @number(
; CHECK: phi i8
define i8 @number(i1 %c) {
entry:
  %slot = alloca i8, i32 0
  br i1 %c, label %then, label %done
then:
  %x = load i8, ptr %slot
  br label %done
done:
  %result = phi i8 [ %x, %then ], [ 0, %entry ]
  ret i8 %result
}

; CHECK-LABEL: @pointer(
; CHECK: phi ptr
define ptr @pointer(i1 %c) {
entry:
  %slot = alloca ptr, i32 0, align 8
  br i1 %c, label %then, label %done
then:
  %x = load ptr, ptr %slot, align 8
  br label %done
done:
  %result = phi ptr [ %x, %then ], [ null, %entry ]
  ret ptr %result
}
