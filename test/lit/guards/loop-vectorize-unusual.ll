; RUN: miniopt -loop-vectorize --explain %s 2> %t.says | %valid | FileCheck %s
; RUN: FileCheck %s --check-prefix=SAYS --implicit-check-not='the stride' < %t.says
; Types, constants and metadata that C does not give, and the shapes of a conditional sum.
target datalayout = "e-p1:32:32-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @huge_shift(
; CHECK: store <4 x i8>
define void @huge_shift(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  %x = load i8, ptr %at
  %wide = zext i8 %x to i64
  %shifted = lshr i64 %wide, 4294967296
  %value = trunc i64 %shifted to i8
  store i8 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @widened_constant(
; CHECK: add <4 x i16> {{.*}}i16 255
define void @widened_constant(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i16, ptr %p, i64 %i
  %x = load i16, ptr %at
  %wide = zext i16 %x to i32
  %constant = zext i8 -1 to i32
  %sum = add i32 %wide, %constant
  %value = trunc i32 %sum to i16
  store i16 %value, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @cut_keeps_its_promise(
; CHECK: trunc nuw <4 x i32>
define void @cut_keeps_its_promise(ptr %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %value = trunc nuw i32 %x to i8
  %to = getelementptr i8, ptr %q, i64 %i
  store i8 %value, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @adds_in_second_arm(
; CHECK: select <4 x i1> %c.vector, <4 x i32> zeroinitializer,
define i32 @adds_in_second_arm(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %c = icmp sgt i32 %x, 9
  %grown = add i32 %x, %sum
  %total = select i1 %c, i32 %sum, i32 %grown
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 %total
}

; CHECK-LABEL: @adds_in_both_arms(
; CHECK: select <4 x i1> %c.vector, <4 x i32> %much.vector, <4 x i32> %little.vector
define i32 @adds_in_both_arms(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %c = icmp sgt i32 %x, 9
  %much = add i32 %sum, %x
  %little = add i32 %sum, 1
  %total = select i1 %c, i32 %much, i32 %little
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 %total
}

; CHECK-LABEL: @select_outside_the_cycle(
; CHECK: select <4 x i1> %c.vector, <4 x i32> %grown.vector,
define i32 @select_outside_the_cycle(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %c = icmp sgt i32 %x, 9
  %grown = add i32 %x, 5
  %term = select i1 %c, i32 %grown, i32 %x
  %total = add i32 %sum, %term
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 %total
}

; Accesses that are far apart do not share an address.
; CHECK-LABEL: @far_apart(
; CHECK: getelementptr i8, ptr %p, i64 4398046511104
define void @far_apart(ptr %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %far = getelementptr i32, ptr %at, i64 1099511627776
  %y = load i32, ptr %far
  %value = add i32 %x, %y
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %value, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; Two bits cannot hold the stride of 4 bytes.
; SAYS: is vectorized{{.*}} @stride_of_two_bits]
define void @stride_of_two_bits(ptr %p, ptr noalias %q, i2 %s, i64 %n) {
entry:
  %stride = zext i2 %s to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %offset = mul i64 %i, %stride
  %at = getelementptr i8, ptr %p, i64 %offset
  %x = load i32, ptr %at
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %x, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; They are loaded lane by lane whatever their stride.
; SAYS: is vectorized{{.*}} @strided_bits]
define void @strided_bits(ptr %p, ptr noalias %q, i64 %stride, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %offset = mul i64 %i, %stride
  %at = getelementptr i8, ptr %p, i64 %offset
  %x = load i1, ptr %at
  %value = zext i1 %x to i32
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %value, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; 2^32 bytes further on is the same place.
; SAYS: the round before has touched{{.*}} @room_wraps]
define void @room_wraps(ptr addrspace(1) %p) {
entry:
  %same = getelementptr i32, ptr addrspace(1) %p, i32 1073741824
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %x = load i32, ptr addrspace(1) %same
  %value = add i32 %x, 1
  %to = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 %value, ptr addrspace(1) %to
  %j.next = add i32 %j, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 100
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; A lead that is far in 64 bits may be near in 32.
; SAYS: 2 overlap checks{{.*}} @same_lead_in_two_widths]
define void @same_lead_in_two_widths(ptr noalias %p, ptr addrspace(1) noalias %q, i64 %k, i64 %n) {
entry:
  %low = trunc i64 %k to i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %to = getelementptr i32, ptr %at, i64 %k
  store i32 %x, ptr %to
  %near.at = getelementptr i32, ptr addrspace(1) %q, i32 %j
  %y = load i32, ptr addrspace(1) %near.at
  %near.to = getelementptr i32, ptr addrspace(1) %near.at, i32 %low
  store i32 %y, ptr addrspace(1) %near.to
  %j.next = add i32 %j, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; SAYS: 1 overlap check{{.*}} @group_without_pragmas]
define void @group_without_pragmas(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at, !llvm.access.group !2
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %x, ptr %to, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; SAYS: 1 overlap check{{.*}} @group_in_other_pragma]
define void @group_in_other_pragma(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at, !llvm.access.group !2
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %x, ptr %to, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !3
exit:
  ret void
}

; The promise says nothing of a load that moves out of the loop.
; SAYS: 1 overlap check{{.*}} @promised_but_loaded_once]
define void @promised_but_loaded_once(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p, !llvm.access.group !2
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %x, ptr %to, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !5
exit:
  ret void
}

; SAYS: a branch of many ways{{.*}} @switch_in_latch]
define void @switch_in_latch(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add i64 %i, 1
  switch i64 %next, label %loop [ i64 100, label %exit ]
exit:
  ret void
}

; SAYS: a branch of many ways{{.*}} @computed_goto]
define void @computed_goto(ptr %p, ptr %where, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  indirectbr ptr %where, [label %one, label %other]
one:
  br label %latch
other:
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; The remark names the first store that needs the load.
; SAYS: used earlier than it is loaded{{.*}} @two_early_uses]
; SAYS: .ll:[[@LINE+8]]:{{.*}}here
define void @two_early_uses(ptr noalias %p, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %last = phi i32 [ 0, %entry ], [ %x, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 %last, ptr %at
  %to = getelementptr i32, ptr %q, i64 %i
  store i32 %last, ptr %to
  %x = load i32, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
!2 = distinct !{}
!3 = distinct !{!3, !"no node", !4}
!4 = !{!"some.other.pragma", !2}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.parallel_accesses", !2}
