; GHC writes a function's alignment before its attributes.
; RUN: miniopt --strict %s | %valid | FileCheck %s
; CHECK: define void @f() #0 align 8 {
; CHECK: attributes #0 = { nounwind }
define void @f() align 8 nounwind {
  ret void
}
