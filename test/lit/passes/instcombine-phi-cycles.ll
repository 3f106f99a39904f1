; RUN: miniopt -instcombine %s | %valid | FileCheck %s
declare i1 @test(i32, i32)

; CHECK-LABEL: @cycles(
; CHECK: %changing = phi
; CHECK-NEXT: @test(i32 %x, i32 %changing)
; CHECK: %changed = phi
; CHECK-NEXT: @test(i32 %x, i32 %changed)
define void @cycles(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %same = phi i32 [ %x, %entry ], [ %still, %latch ]
  %changing = phi i32 [ %x, %entry ], [ %changed, %latch ]
  %c = call i1 @test(i32 %same, i32 %changing)
  br i1 %c, label %arm, label %latch
arm:
  br label %latch
latch:
  %still = phi i32 [ %same, %loop ], [ %x, %arm ]
  %changed = phi i32 [ %changing, %loop ], [ %y, %arm ]
  %d = call i1 @test(i32 %still, i32 %changed)
  br i1 %d, label %loop, label %done
done:
  ret void
}
