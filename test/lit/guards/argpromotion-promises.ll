; What a parameter promises lets the caller do a load that the function does late, or not at all.
; RUN: miniopt -argpromotion %s | %valid | FileCheck %s
target datalayout = "e-p:64:64"
declare void @effect()

define internal i32 @promised(ptr noalias align 8 dereferenceable(8) %p) {
  call void @effect()
  %field = getelementptr i8, ptr %p, i64 4
  %x = load i32, ptr %field, align 16
  ret i32 %x
}
define internal i32 @mayChange(ptr dereferenceable(4) %p) { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define internal i32 @mayFault(ptr noalias %p) { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define internal i32 @tooShort(ptr noalias dereferenceable(3) %p) { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define internal i32 @before(ptr noalias dereferenceable(8) %p) {
  call void @effect()
  %field = getelementptr i8, ptr %p, i64 -4
  %x = load i32, ptr %field
  ret i32 %x
}

; CHECK-LABEL: @caller(
; CHECK: load i32, {{.*}} align 4
; CHECK-NEXT: @promised(i32
; CHECK-NEXT: @mayChange(ptr
; CHECK-NEXT: @mayFault(ptr
; CHECK-NEXT: @tooShort(ptr
; CHECK-NEXT: @before(ptr
define void @caller(ptr %p) {
  call i32 @promised(ptr %p)
  call i32 @mayChange(ptr %p)
  call i32 @mayFault(ptr %p)
  call i32 @tooShort(ptr %p)
  call i32 @before(ptr %p)
  ret void
}

; CHECK: define internal i32 @sanitized(ptr
define internal i32 @sanitized(ptr noalias dereferenceable(4) %p) sanitize_thread { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define void @sanitizedCaller(ptr %p) sanitize_thread { call i32 @sanitized(ptr %p)  ret void }

; CHECK: define internal i32 @forWriter(ptr
define internal i32 @forWriter(ptr noalias dereferenceable(4) %p) { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define void @writer(ptr writeonly %p) { call i32 @forWriter(ptr %p)  ret void }

; CHECK: define internal i32 @forPureWriter(ptr
define internal i32 @forPureWriter(ptr noalias dereferenceable(4) %p) { call void @effect()  %x = load i32, ptr %p  ret i32 %x }
define void @pureWriter(ptr %p) memory(write) { call i32 @forPureWriter(ptr %p)  ret void }
