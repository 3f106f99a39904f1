; RUN: miniopt -hoist-checks --pass-remarks-missed=. %s 2> %t.why | %valid | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY --implicit-check-not='in @' < %t.why
; The test before the loop needs `freeze`, and more than any subset is asked about.
; RUN: miniopt -hoist-checks --subset=lab+freeze %s | not grep unchecked
; RUN: miniopt -hoist-checks --llvm-version=9 %s | not grep unchecked
declare void @returns() nounwind willreturn
declare void @llvm.debugtrap()
@label = global i8* blockaddress(@address_is_taken, %latch)

; Nothing tests whether the loop really ends after that many rounds.
; CHECK-LABEL: @count_is_exact(
; CHECK-NOT: icmp eq
; CHECK: loop.unchecked:
define void @count_is_exact(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @asks_for_unrolling(
; CHECK: label %loop.unchecked, label {{.*}}, !llvm.loop [[ENABLED:![0-9]+]]
define void @asks_for_unrolling(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @asks_for_a_count(
; CHECK: label %loop.unchecked, label {{.*}}, !llvm.loop [[COUNTED:![0-9]+]]
define void @asks_for_a_count(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

; CHECK-LABEL: @asks_for_nothing_else(
; CHECK-NOT: unchecked
define void @asks_for_nothing_else(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}

; CHECK-LABEL: @call_returns(
; CHECK-NOT: unchecked
; WHY: it has a call {{.*}}in @call_returns]
define void @call_returns(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  call void @returns()
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @intrinsic_may_not_return(
; CHECK-NOT: unchecked
; WHY: it has a call {{.*}}in @intrinsic_may_not_return]
define void @intrinsic_may_not_return(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  call void @llvm.debugtrap()
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @address_is_taken(
; CHECK-NOT: unchecked
; WHY: it cannot be copied {{.*}}in @address_is_taken]
define void @address_is_taken(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @leaves_by_a_switch(
; CHECK-NOT: unchecked
; WHY: does not compare a counter with a bound in each round {{.*}}in @leaves_by_a_switch]
define void @leaves_by_a_switch(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  switch i1 %passes, label %latch [ i1 true, label %end ]
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @check_is_no_compare(
; CHECK-NOT: unchecked
; WHY: does not compare a counter with a bound in each round {{.*}}in @check_is_no_compare]
define void @check_is_no_compare(i64 %n, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = trunc i64 %i to i1
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @compares_addresses(
; CHECK-NOT: unchecked
; WHY: does not compare a counter with a bound in each round {{.*}}in @compares_addresses]
define void @compares_addresses(i64 %n, i64 %size, i8* %p, i8* %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, i8* %p, i64 %i
  %passes = icmp ult i8* %at, %q
  br i1 %passes, label %latch, label %end
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @has_a_loop_inside(
; CHECK-NOT: unchecked
define void @has_a_loop_inside(i64 %n, i64 %size, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %inner, label %end
inner:
  br i1 %c, label %inner, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @is_not_rotated(
; CHECK-NOT: unchecked
define void @is_not_rotated(i64 %n, i64 %size, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %passes = icmp ult i64 %i, %size
  br i1 %passes, label %second, label %end
second:
  br i1 %c, label %latch, label %end
latch:
  %next = add i64 %i, 1
  br label %loop
end:
  ret void
}

; CHECK: [[ENABLED]] = distinct !{[[ENABLED]], !{!"llvm.loop.unroll.enable"}}
; CHECK: [[COUNTED]] = distinct !{[[COUNTED]], !{!"llvm.loop.unroll.count", i32 2}}
!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 2}}
!2 = distinct !{!2, !{!"llvm.loop.disable_nonforced"}}
