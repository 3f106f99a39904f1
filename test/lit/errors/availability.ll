; Uses in the entry block, and in phis, are judged by where the value is needed.
; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:

define i32 @too_early() {
entry:
  %a = add i32 %b, 1
; CHECK: [[@LINE-1]]:16: error: '%b' is used before its definition
  %b = add i32 1, 2
  ret i32 %a
}

define i32 @wrong_edge(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %next, %entry ], [ 0, %loop ]
; CHECK: [[@LINE-1]]:18: error: the definition of '%next' does not dominate this use
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %done
done:
  ret i32 %i
}

define i32 @on_the_unwind_edge() personality ptr @too_early {
entry:
  %x = invoke i32 @too_early() to label %done unwind label %pad
pad:
  %y = phi i32 [ %x, %entry ]
; CHECK: [[@LINE-1]]:18: error: the definition of '%x' does not dominate this use
  %p = landingpad i8 cleanup
  ret i32 %y
done:
  %z = phi i32 [ %x, %entry ]
  ret i32 %z
}
