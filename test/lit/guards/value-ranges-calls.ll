; A remainder gives way to a select only if its dividend is known to be small.
; RUN: miniopt -reduce-remainders %s | %valid | FileCheck %s
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @get()

; An intrinsic has no body to ask about.
; CHECK-LABEL: define {{.*}}@minimum(
; CHECK-NOT: urem
; CHECK: select
define i32 @minimum(i32 %x) {
  %m = call i32 @llvm.umin.i32(i32 %x, i32 12)
  %r = urem i32 %m, 7
  ret i32 %r
}

; It may return anything.
; CHECK-LABEL: define {{.*}}@unknownCallee(
; CHECK: %r = urem i32 %m, 7
; CHECK-NEXT: ret i32 %r
define i32 @unknownCallee() {
  %m = call i32 @get()
  %r = urem i32 %m, 7
  ret i32 %r
}
