; None of these may bring in an instruction that the lab's back ends lack.
; RUN: miniopt --subset=lab -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @stop() noreturn

; CHECK-LABEL: define {{.*}}@noUnreachable(
; CHECK: ret void
define void @noUnreachable() {
  call void @stop()
  ret void
}

; CHECK-LABEL: define {{.*}}@noSelect(
; CHECK: br i1 %c
; CHECK: phi
define i32 @noSelect(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@noMergedCondition(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @noMergedCondition(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@noSwitch(
; CHECK-NOT: switch
; CHECK: next:
define void @noSwitch(i32 %x, i32 %y) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %first, label %next
next:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %second, label %out
first:
  call void @a()
  ret void
second:
  call void @b()
  ret void
out:
  ret void
}
