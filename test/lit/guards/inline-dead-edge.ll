; A block that has lost only one of its edges still leads somewhere.
; RUN: miniopt -inline %s | %valid | FileCheck %s
declare i1 @choice()

define internal i32 @callee(i1 %flag) {
entry:
  br i1 %flag, label %taken, label %skipped
taken:
  %first = call i1 @choice()
  br i1 %first, label %shared, label %end
skipped:
  br label %shared
shared:
  br label %after
after:
  br label %end
end:
  %result = phi i32 [ 1, %taken ], [ 2, %after ]
  ret i32 %result
}

; CHECK-LABEL: define i32 @caller(
; CHECK: phi i32 [ 1, %{{.*}} ], [ 2, %{{.*}} ]
define i32 @caller() {
  %result = call i32 @callee(i1 true)
  ret i32 %result
}
