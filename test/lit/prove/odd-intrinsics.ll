; An intrinsic that is declared with other operands than today's is not guessed at.
; RUN: %status 5 miniopt -w --prove %s | grep '^@' | FileCheck %s

declare i32 @llvm.ctlz.i32(i32)

; CHECK: @src: unsupported: {{.*}}this form of 'llvm.ctlz'
define i32 @src(i32 %x) {
  %r = call i32 @llvm.ctlz.i32(i32 %x)
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %y = add i32 %x, 0
  %r = call i32 @llvm.ctlz.i32(i32 %y)
  ret i32 %r
}
