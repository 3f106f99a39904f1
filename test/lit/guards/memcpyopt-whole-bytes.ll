; Stores of zero are gathered into a fill only if their type is nothing but its bytes.
; RUN: miniopt -memcpyopt %s | %valid | FileCheck %s
target datalayout = "e-i64:64-ni:1"

; CHECK-LABEL: @part_of_a_byte(
; CHECK-COUNT-4: store i28 
define void @part_of_a_byte(ptr %p) {
  %p0 = getelementptr i28, ptr %p, i64 0
  store i28 zeroinitializer, ptr %p0
  %p1 = getelementptr i28, ptr %p, i64 1
  store i28 zeroinitializer, ptr %p1
  %p2 = getelementptr i28, ptr %p, i64 2
  store i28 zeroinitializer, ptr %p2
  %p3 = getelementptr i28, ptr %p, i64 3
  store i28 zeroinitializer, ptr %p3
  ret void
}

; CHECK-LABEL: @non_integral_pointers(
; CHECK-COUNT-4: store ptr addrspace(1) 
define void @non_integral_pointers(ptr %p) {
  %p0 = getelementptr ptr addrspace(1), ptr %p, i64 0
  store ptr addrspace(1) zeroinitializer, ptr %p0
  %p1 = getelementptr ptr addrspace(1), ptr %p, i64 1
  store ptr addrspace(1) zeroinitializer, ptr %p1
  %p2 = getelementptr ptr addrspace(1), ptr %p, i64 2
  store ptr addrspace(1) zeroinitializer, ptr %p2
  %p3 = getelementptr ptr addrspace(1), ptr %p, i64 3
  store ptr addrspace(1) zeroinitializer, ptr %p3
  ret void
}

; CHECK-LABEL: @lanes_of_pointers(
; CHECK: call void @llvm.memset
define void @lanes_of_pointers(ptr %p) {
  %p0 = getelementptr <2 x ptr>, ptr %p, i64 0
  store <2 x ptr> zeroinitializer, ptr %p0
  %p1 = getelementptr <2 x ptr>, ptr %p, i64 1
  store <2 x ptr> zeroinitializer, ptr %p1
  %p2 = getelementptr <2 x ptr>, ptr %p, i64 2
  store <2 x ptr> zeroinitializer, ptr %p2
  %p3 = getelementptr <2 x ptr>, ptr %p, i64 3
  store <2 x ptr> zeroinitializer, ptr %p3
  ret void
}
