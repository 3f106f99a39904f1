; A pass that finds nothing to do says so: otherwise instnamer would name the value.
; RUN: miniopt '-passes=if-changed(dse,instnamer),if-changed(sroa,instnamer),if-changed(sccp,instnamer),if-changed(correlated-propagation,instnamer)' %s | FileCheck %s
declare void @use(ptr)

; CHECK: %0 = sdiv exact i32 %x, 4
define i32 @finished(i32 %x) {
entry:
  %a = alloca [2 x i32]
  call void @use(ptr %a)
  %low = and i32 %x, 3
  %zero = icmp eq i32 %low, 0
  br i1 %zero, label %then, label %else
then:
  %0 = sdiv exact i32 %x, 4
  ret i32 %0
else:
  ret i32 0
}
