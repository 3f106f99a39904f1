; RUN: miniopt --whole-program -globalopt %s | %valid | FileCheck %s
; RUN: miniopt --whole-program -O2 %s | opt -O2 -o %t.bc
; RUN: %status 7 lli %t.bc
; Once the variable is a local, a call that writes it cannot be `tail`.
; CHECK: {{^ *}}call void @llvm.memset.p0.i64(ptr %g,
@g = global i32 0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define i32 @main(i32 %argc) {
  %n = zext i32 %argc to i64
  tail call void @llvm.memset.p0.i64(ptr @g, i8 7, i64 %n, i1 false)
  %v = load i32, ptr @g
  ret i32 %v
}
