; RUN: miniopt -loop-vectorize --vector-bits=128 %s | %valid | FileCheck %s
; An address equals its formula only in the index width of its own address space.
target datalayout = "e-p:32:32-p1:64:64-p2:16:16-i16:32-ni:3"

; The count has 64 bits, but the distance between the arrays wraps at 32.
; CHECK-LABEL: @long_count(
; CHECK: ptrtoint ptr %p to i32
; CHECK: icmp uge i32
; CHECK: <4 x i32>
define void @long_count(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = trunc i64 %i to i32
  %from = getelementptr i32, ptr %q, i32 %index
  %to = getelementptr i32, ptr %p, i32 %index
  %v = load i32, ptr %from
  store i32 %v, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; These addresses are no numbers to compare.
; CHECK-LABEL: @moving_objects(
; CHECK-NOT: ptrtoint
; CHECK: ret void
define void @moving_objects(ptr addrspace(3) %p, ptr addrspace(3) %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = trunc i64 %i to i32
  %from = getelementptr i32, ptr addrspace(3) %q, i32 %index
  %to = getelementptr i32, ptr addrspace(3) %p, i32 %index
  %v = load i32, ptr addrspace(3) %from
  store i32 %v, ptr addrspace(3) %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; The count has 32 bits, but the offsets need 64.
; CHECK-LABEL: @long_addresses(
; CHECK: mul i64
; CHECK: store i32
define void @long_addresses(ptr addrspace(1) %p, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %to = getelementptr [4096 x i32], ptr addrspace(1) %p, i64 %index
  store i32 0, ptr addrspace(1) %to
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; In 16 bits, 65,540 bytes on is the next element.
; CHECK-LABEL: @short_addresses(
; CHECK-NOT: store <4 x i32>
; CHECK: ret void
define void @short_addresses(ptr addrspace(2) %p, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = trunc i32 %i to i16
  %from = getelementptr i32, ptr addrspace(2) %p, i16 %index
  %to = getelementptr i32, ptr addrspace(2) %from, i16 16385
  %v = load i32, ptr addrspace(2) %from
  store i32 %v, ptr addrspace(2) %to
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; An i16 takes four bytes in an array, and these lie two apart.
; CHECK-LABEL: @packed_elements(
; CHECK-NOT: getelementptr i16
; CHECK: store <4 x i16>
define void @packed_elements(i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr [2 x i8], ptr %p, i32 %i
  store i16 1, ptr %to, align 2
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.interleave.count", i32 1}}
