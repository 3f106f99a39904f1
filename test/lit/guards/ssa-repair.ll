; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s
declare i32 @next()
declare i1 @more(i32)
declare void @work()

; Only the header's own phi uses %x, but that use is on the back edge, which both copies of %x reach.
; CHECK-LABEL: @usedOnlyByItsOwnPhi(
; CHECK: [[FIRST:%x.+]] = call i32 @next()
; CHECK: phi i32 {{.*}}[ [[FIRST]],
define void @usedOnlyByItsOwnPhi() {
entry:
  br label %header
header:
  %before = phi i32 [ 0, %entry ], [ %x, %body ]
  %x = call i32 @next()
  %c = call i1 @more(i32 %before)
  br i1 %c, label %body, label %done
body:
  call void @work()
  br label %header
done:
  ret void
}
