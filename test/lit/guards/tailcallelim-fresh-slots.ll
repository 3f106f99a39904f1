; Each iteration finds its slots uninitialized, as each call did, and not holding the last one's poison.
; RUN: miniopt -tailcallelim %s -o %t
; RUN: %valid < %t | FileCheck %s --implicit-check-not='call void @llvm.lifetime'
; RUN: miniopt --run %t
declare void @llvm.lifetime.start.p0(ptr)

; CHECK-LABEL: define i32 @leavesPoison(
; CHECK: phi
; CHECK: call void @llvm.lifetime.start.p0(ptr %slot)
; CHECK: call void @llvm.lifetime.start.p0(ptr %marked)
; CHECK: again:
; CHECK: call void @llvm.lifetime.end.p0(ptr %slot)
define i32 @leavesPoison(i32 %n) {
  %slot = alloca i32
  %marked = alloca i32
  call void @llvm.lifetime.start.p0(ptr %marked)
  %old = load i32, ptr %slot
  store i32 poison, ptr %slot
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %result = call i32 @leavesPoison(i32 %less)
  ret i32 %result
end:
  %zero = and i32 %old, 0
  ret i32 %zero
}

define i32 @main() {
  %result = call i32 @leavesPoison(i32 1)
  %isZero = icmp eq i32 %result, 0
  br i1 %isZero, label %right, label %wrong
right:
  ret i32 0
wrong:
  ret i32 1
}
