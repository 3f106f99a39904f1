; The branches by which Rust makes an `Ordering`, and takes one apart.
; RUN: miniopt -passes=simplifycfg,instcombine %s | %valid | FileCheck %s
declare void @panic()
declare void @effect()

; CHECK-LABEL: @partial_cmp(
; CHECK-DAG: fcmp olt double %a, %b
; CHECK-DAG: [[ORDERED:%.*]] = fcmp ord double %a, %b
; CHECK: br i1 [[ORDERED]], label %done, label %nan, !prof
define i1 @partial_cmp(double %a, double %b) {
entry:
  %le = fcmp ole double %a, %b
  %ge = fcmp oge double %a, %b
  br i1 %le, label %low, label %high
low:
  %less = xor i1 %ge, true
  br label %done
high:
  br i1 %ge, label %done, label %nan, !prof !0
nan:
  call void @panic()
  unreachable
done:
  %r = phi i1 [ %less, %low ], [ false, %high ]
  ret i1 %r
}

; CHECK-LABEL: @without_an_arm(
; CHECK: select i1 %gt, i32 %y, i32 %x
; CHECK: icmp eq i32 %a, %b
define i32 @without_an_arm(i32 %a, i32 %b, i32 %x, i32 %y) {
entry:
  %gt = icmp sge i32 %a, %b
  %le = icmp sle i32 %a, %b
  br i1 %gt, label %high, label %done
high:
  br i1 %le, label %equal, label %done
equal:
  call void @panic()
  unreachable
done:
  %r = phi i32 [ %x, %entry ], [ %y, %high ]
  ret i32 %r
}

; CHECK-LABEL: @unrelated_tests(
; CHECK: phi i32
define i32 @unrelated_tests(i32 %a, i32 %b, i32 %c) {
entry:
  %first = icmp slt i32 %a, %b
  %second = icmp sgt i32 %a, %c
  br i1 %first, label %done, label %high
high:
  br i1 %second, label %done, label %other
other:
  call void @panic()
  unreachable
done:
  %r = phi i32 [ 1, %entry ], [ 2, %high ]
  ret i32 %r
}

; CHECK-LABEL: @arm_with_effect(
; CHECK: low:
; CHECK-NEXT: call void @effect()
define i32 @arm_with_effect(i32 %a, i32 %b) {
entry:
  %lt = icmp slt i32 %a, %b
  %gt = icmp sgt i32 %a, %b
  br i1 %lt, label %low, label %high
low:
  call void @effect()
  br label %done
high:
  br i1 %gt, label %done, label %equal
equal:
  call void @panic()
  unreachable
done:
  %r = phi i32 [ 1, %low ], [ 2, %high ]
  ret i32 %r
}

; The value from the second test does not exist at the first.
; CHECK-LABEL: @second_computes(
; CHECK: high:
; CHECK-NEXT: load
define i32 @second_computes(i32 %a, i32 %b, ptr %p) {
entry:
  %lt = icmp slt i32 %a, %b
  %gt = icmp sgt i32 %a, %b
  br i1 %lt, label %done, label %high
high:
  %loaded = load i32, ptr %p
  br i1 %gt, label %done, label %equal
equal:
  call void @panic()
  unreachable
done:
  %r = phi i32 [ 1, %entry ], [ %loaded, %high ]
  ret i32 %r
}

; CHECK-LABEL: @equal_arms(
; CHECK-NOT: {{switch|load}}
; CHECK: icmp {{eq|ne}} i8 %order, -1
define i64 @equal_arms(i8 %order) {
entry:
  switch i8 %order, label %never [ i8 -1, label %less
                                   i8 0, label %equal
                                   i8 1, label %greater ]
less:
  br label %done
equal:
  br label %done
greater:
  br label %done
never:
  unreachable
done:
  %r = phi i64 [ 9, %less ], [ 4, %equal ], [ 4, %greater ]
  ret i64 %r
}

; CHECK-LABEL: @unequal_arms(
; CHECK: phi i64 [ %x, %{{.*}} ], [ %y, %{{.*}} ], [ %z, %{{.*}} ]
define i64 @unequal_arms(i8 %order, i64 %x, i64 %y, i64 %z) {
entry:
  switch i8 %order, label %other [ i8 -1, label %less
                                   i8 0, label %equal
                                   i8 1, label %greater ]
less:
  br label %done
equal:
  br label %done
greater:
  br label %done
other:
  call void @panic()
  unreachable
done:
  %r = phi i64 [ %x, %less ], [ %y, %equal ], [ %z, %greater ]
  ret i64 %r
}

!0 = !{!"branch_weights", i32 2000, i32 1}
