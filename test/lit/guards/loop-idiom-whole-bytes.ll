; A fill writes bytes, so it stands only for the stores of a type that is nothing but its bytes.
; RUN: miniopt -loop-idiom %s | %valid | FileCheck %s
target datalayout = "e-i64:64-ni:1"

; CHECK-LABEL: @bits(
; CHECK: store i1 
define void @bits(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i1, ptr %p, i64 %i
  store i1 zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @part_of_a_byte(
; CHECK: store i28 
define void @part_of_a_byte(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i28, ptr %p, i64 %i
  store i28 zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @lanes_of_bits(
; CHECK: store <4 x i1> 
define void @lanes_of_bits(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr <4 x i1>, ptr %p, i64 %i
  store <4 x i1> zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @member_of_bits(
; CHECK: store { i8, i1 } 
define void @member_of_bits(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr { i8, i1 }, ptr %p, i64 %i
  store { i8, i1 } zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @non_integral_pointers(
; CHECK: store ptr addrspace(1) 
define void @non_integral_pointers(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr ptr addrspace(1), ptr %p, i64 %i
  store ptr addrspace(1) zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @pointers(
; CHECK: call void @llvm.memset
define void @pointers(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr ptr, ptr %p, i64 %i
  store ptr zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @lanes_of_pointers(
; CHECK: call void @llvm.memset
define void @lanes_of_pointers(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr <2 x ptr>, ptr %p, i64 %i
  store <2 x ptr> zeroinitializer, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
