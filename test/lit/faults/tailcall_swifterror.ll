; The recursion becomes a loop, and the swifterror parameter no phi.
; RUN: miniopt -tailcallelim %s | %valid | FileCheck %s --implicit-check-not='phi ptr' --implicit-check-not='call '

; CHECK: %n.loop = phi i32
; CHECK: store ptr null, ptr %e
define swiftcc void @f(i32 %n, ptr swifterror %e) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %d, label %r
r:
  %m = sub i32 %n, 1
  call swiftcc void @f(i32 %m, ptr swifterror %e)
  ret void
d:
  store ptr null, ptr %e
  ret void
}
