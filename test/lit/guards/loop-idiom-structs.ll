; Where a `memset` of one element in each round may not become one of all.
; RUN: miniopt -loop-idiom %s | %valid | FileCheck %s
; RUN: miniopt -loop-idiom --subset=lab %s | FileCheck %s --check-prefix=SUBSET
target datalayout = "e-i64:64"

; CHECK-LABEL: @plain(
; CHECK: call void @llvm.memset
; CHECK: loop:
; SUBSET-LABEL: @plain(
; SUBSET-NOT: call
; SUBSET: loop:
define void @plain(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [24 x i8], ptr %p, i64 %i
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 24, i1 false)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @other_address_space(
; CHECK: loop:
; CHECK: call void @llvm.memset
define void @other_address_space(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [24 x i8], ptr addrspace(1) %p, i64 %i
  call void @llvm.memset.p1.i64(ptr addrspace(1) %at, i8 0, i64 24, i1 false)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @huge_element(
; CHECK: loop:
; CHECK: call void @llvm.memset
define void @huge_element(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [4294967296 x i8], ptr %p, i64 %i
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 4294967296, i1 false)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @index_is_a_square(
; CHECK: loop:
; CHECK: call void @llvm.memset
define void @index_is_a_square(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %square = mul i64 %i, %i
  %at = getelementptr [24 x i8], ptr %p, i64 %square
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 24, i1 false)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @one_place_of_any_size(
; CHECK: loop:
; CHECK: call void @llvm.memset
define void @one_place_of_any_size(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 8
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 %n, i1 false)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @uncounted(
; CHECK: loop:
; CHECK: call void @llvm.memset
define void @uncounted(ptr %p, ptr noalias %flag) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [24 x i8], ptr %p, i64 %i
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 24, i1 false)
  %next = add nsw i64 %i, 1
  %more = load i1, ptr %flag
  br i1 %more, label %loop, label %end
end:
  ret void
}
