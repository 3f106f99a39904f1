; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:

define i32 @dominance(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %x = add i32 1, 2
  br label %merge
else:
  br label %merge
merge:
  ret i32 %x
; CHECK: [[@LINE-1]]:11: error: the definition of '%x' does not dominate this use
; CHECK: [[@LINE-7]]:3: note: it is defined here, in '%then', and the path %entry -> %else -> %merge skips that
}

define i32 @phis(i1 %c) {
entry:
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %x = phi i32 [ 1, %then ], [ 2, %merge ]
; CHECK: [[@LINE-1]]:35: error: {{.*}} of '%merge': it has no entry for %entry, and an extra entry for %merge
; CHECK: [[@LINE-6]]:3: note: '%entry' branches to '%merge' here
  %y = add i32 %y, 1
; CHECK: [[@LINE-1]]:16: error: '%y' is used in its own definition
  %z = phi i32 [ 1, %then ], [ 2, %entry ]
; CHECK: [[@LINE-1]]:3: error: a 'phi' must stand at the top of its block
  ret i32 %x
}

define i32 @twoEdges(i1 %c) {
entry:
  br i1 %c, label %merge, label %merge
merge:
  %x = phi i32 [ 1, %entry ], [ 2, %entry ]
; CHECK: [[@LINE-1]]:3: error: this phi has two different values for '%entry'
  br label %entry
; CHECK: [[@LINE-1]]:12: error: nothing may branch to the entry block
}

define void @terminators() {
entry:
  %x = alloca i32
next:
; CHECK: [[@LINE-1]]:1: error: the block '%entry' has no terminator
; CHECK: [[@LINE-3]]:3: note: this is its last instruction
; CHECK: hint: {{.*}}'br label %next'
}
; CHECK: [[@LINE-1]]:1: error: the block '%next' has no terminator

define i32 @exceptional() personality ptr @phis {
entry:
  %x = invoke i32 @exceptional() to label %done unwind label %pad
pad:
  %p = landingpad i8 cleanup
  br label %done
done:
  ret i32 %x
; CHECK: [[@LINE-1]]:11: error: the definition of '%x' does not dominate this use
; CHECK: the path %entry -> %pad -> %done skips that
}
