; RUN: miniopt -sccp %s | %valid | FileCheck %s
@replaceable = weak constant i32 1

; CHECK-LABEL: @optimistic
; CHECK-NOT: never:
; CHECK: ret i32 1
define i32 @optimistic(i1 %more) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %next ]
  %one = icmp eq i32 %x, 1
  br i1 %one, label %next, label %never
never:
  br label %next
next:
  %y = phi i32 [ %x, %loop ], [ 2, %never ]
  br i1 %more, label %loop, label %done
done:
  ret i32 %y
}

; CHECK-LABEL: @varies
; CHECK: phi double [ 0.000000e+00, %entry ], [ -0.000000e+00, %other ]
; CHECK-NEXT: load i32, ptr @replaceable
; CHECK-NEXT: sdiv i32 1, 0
define double @varies(i1 %c) {
entry:
  br i1 %c, label %other, label %end
other:
  br label %end
end:
  %zero = phi double [ 0.0, %entry ], [ -0.0, %other ]
  %v = load i32, ptr @replaceable
  %trap = sdiv i32 1, 0
  ret double %zero
}
