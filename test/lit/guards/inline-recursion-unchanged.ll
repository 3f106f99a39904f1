; An obstacle leaves the function untouched, so the pass does not count as having changed it.
; RUN: miniopt -inline-recursion --time-passes=json -disable-output %s 2>&1 | FileCheck %s
; CHECK: "inline-recursion"
; CHECK-NOT: "changed": 1
; CHECK: "changed": 0
declare i32 @setjmp(ptr) returns_twice

define void @returns_twice() {
  call i32 @setjmp(ptr null)
  call void @returns_twice()
  ret void
}
