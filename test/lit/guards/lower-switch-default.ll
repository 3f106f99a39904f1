; The default's phi gets its entry from the last test.
; RUN: miniopt -lower-switch %s | %valid | FileCheck %s

; CHECK: br i1 %{{.*}}, label %one, label %otherwise
; CHECK: phi i32 {{.*}}[ 7, %entry ]
define i32 @phiInDefault(i32 %x) {
entry:
  switch i32 %x, label %otherwise [ i32 1, label %one ]
one:
  br label %otherwise
otherwise:
  %result = phi i32 [ 7, %entry ], [ 8, %one ]
  ret i32 %result
}
