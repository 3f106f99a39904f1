; The caller gets the stronger stack protector.
; RUN: miniopt -inline %s | %valid | FileCheck %s
; CHECK: define void @f() [[ATTRIBUTES:#[0-9]+]]
; CHECK-NOT: call void @g
; CHECK: attributes [[ATTRIBUTES]] = { sspreq }
declare void @use(ptr)
define internal void @g() sspreq { %a = alloca i32
 call void @use(ptr %a)
 ret void }
define void @f() ssp { call void @g()
 ret void }
