; Tests whose answer depends only on the order of two values, or on the range of one.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare i8 @llvm.ucmp.i8.i32(i32, i32)
declare void @use(i8)

; CHECK-LABEL: @spaceship(
; CHECK-NEXT: %r = icmp sle i32 %a, %b
; CHECK-NEXT: ret
define i1 @spaceship(i32 %a, i32 %b) {
  %equal = icmp eq i32 %a, %b
  %less = icmp sgt i32 %b, %a
  %sign = select i1 %less, i8 -1, i8 1
  %order = select i1 %equal, i8 0, i8 %sign
  %r = icmp slt i8 %order, 1
  ret i1 %r
}

; The order is 2 for a NaN.
; CHECK-LABEL: @partial(
; CHECK: %r = fcmp ugt double %a, %b
define i1 @partial(double %a, double %b) {
  %equal = fcmp oeq double %a, %b
  %greater = fcmp ogt double %a, %b
  %less = fcmp olt double %a, %b
  %rest = select i1 %equal, i8 0, i8 2
  %high = select i1 %greater, i8 1, i8 %rest
  %order = select i1 %less, i8 -1, i8 %high
  call void @use(i8 %order)
  %r = icmp sgt i8 %order, 0
  ret i1 %r
}

; CHECK-LABEL: @mirrored_call(
; CHECK-NEXT: %r = icmp ugt i32 %a, %b
define i1 @mirrored_call(i32 %a, i32 %b) {
  %equal = icmp eq i32 %a, %b
  %reversed = call i8 @llvm.ucmp.i8.i32(i32 %b, i32 %a)
  %order = select i1 %equal, i8 5, i8 %reversed
  %r = icmp ugt i8 %order, 9
  ret i1 %r
}

; CHECK-LABEL: @two_kinds_of_order(
; CHECK-DAG: icmp slt
; CHECK-DAG: icmp ult
; CHECK: or i1
define i1 @two_kinds_of_order(i32 %a, i32 %b) {
  %signed = icmp slt i32 %a, %b
  %unsigned = icmp ult i32 %a, %b
  %r = or i1 %signed, %unsigned
  ret i1 %r
}

; CHECK-LABEL: @pair(
; CHECK-DAG: [[FIRST:%.*]] = icmp slt i32 %a, %b
; CHECK-DAG: [[SECOND:%.*]] = icmp ult i32 %a, %c
; CHECK: select i1 %equal, i1 [[SECOND]], i1 [[FIRST]]
define i1 @pair(i32 %a, i32 %b, i32 %c) {
  %first = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  %second = call i8 @llvm.ucmp.i8.i32(i32 %a, i32 %c)
  %equal = icmp eq i32 %a, %b
  %order = select i1 %equal, i8 %second, i8 %first
  %r = icmp slt i8 %order, 0
  ret i1 %r
}

; CHECK-LABEL: @tuple(
; CHECK: [[FIRST:%.*]] = icmp sgt i32 %a, %b
; CHECK: next:
; CHECK-NEXT: [[SECOND:%.*]] = icmp ugt i32 %c, %d
; CHECK: phi i1 [ [[FIRST]], %entry ], [ [[SECOND]], %next ]
define i1 @tuple(i32 %a, i32 %b, i32 %c, i32 %d) {
entry:
  %first = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  %equal = icmp eq i8 %first, 0
  br i1 %equal, label %next, label %done
next:
  %second = call i8 @llvm.ucmp.i8.i32(i32 %c, i32 %d)
  br label %done
done:
  %order = phi i8 [ %first, %entry ], [ %second, %next ]
  %r = icmp sgt i8 %order, 0
  ret i1 %r
}

; Two edges from one block must bring the same value.
; CHECK-LABEL: @entry_with_other_users(
; CHECK: phi i8
define i1 @entry_with_other_users(i32 %a, i32 %b, i32 %way) {
entry:
  %first = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i32 %way, label %other [ i32 1, label %done
                                  i32 5, label %done ]
other:
  br label %done
done:
  %order = phi i8 [ %first, %entry ], [ %first, %entry ], [ 1, %other ]
  %r = icmp sgt i8 %order, 0
  ret i1 %r
}

; CHECK-LABEL: @against_a_variable(
; CHECK: icmp slt i8 %order, %bound
define i1 @against_a_variable(i1 %c, i32 %a, i32 %b, i8 %bound) {
  %first = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  %order = select i1 %c, i8 %first, i8 1
  %r = icmp slt i8 %order, %bound
  ret i1 %r
}

; CHECK-LABEL: @inside_grid(
; CHECK: [[Y:%.*]] = icmp ult i32 %y, 8
; CHECK-NEXT: select i1 %a, i1 [[Y]], i1 false
define i1 @inside_grid(i32 %x, i32 %y) {
  %a = icmp ult i32 %x, 8
  %b = icmp sgt i32 %y, -1
  %both = select i1 %a, i1 %b, i1 false
  %c = icmp slt i32 %y, 8
  %r = select i1 %both, i1 %c, i1 false
  ret i1 %r
}

; CHECK-LABEL: @outside_grid(
; CHECK: [[Y:%.*]] = icmp ugt i32 %y, 7
; CHECK-NEXT: select i1 %a, i1 true, i1 [[Y]]
define i1 @outside_grid(i32 %x, i32 %y) {
  %a = icmp ugt i32 %x, 7
  %b = icmp slt i32 %y, 0
  %either = select i1 %a, i1 true, i1 %b
  %c = icmp sgt i32 %y, 7
  %r = select i1 %either, i1 true, i1 %c
  ret i1 %r
}

; CHECK-LABEL: @or_within_and(
; CHECK: icmp sgt i32 %y, -1
; CHECK: icmp slt i32 %y, 8
define i1 @or_within_and(i32 %x, i32 %y) {
  %a = icmp ult i32 %x, 8
  %b = icmp sgt i32 %y, -1
  %either = select i1 %a, i1 true, i1 %b
  %c = icmp slt i32 %y, 8
  %r = select i1 %either, i1 %c, i1 false
  ret i1 %r
}
