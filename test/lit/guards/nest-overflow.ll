; In each function the first loop writes a byte in a later round than the second does, so they must not be fused.
; The numbers are so large that the test of dependence overflows, which must prove nothing.
; RUN: miniopt -loop-fusion --pass-remarks=. --pass-remarks-missed=. -disable-output %s 2>&1 | FileCheck %s --implicit-check-not='is fused'

target datalayout = "e-m:e-i64:64-n8:16:32:64"

; The offsets are 0, 4, ..., 60 and 60, 56, ..., 0.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @difference_of_constants_overflows]
define void @difference_of_constants_overflows(ptr %p) {
entry:
  br label %fill
fill:
  %i = phi i64 [ -1152921504606846992, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, -1152921504606846976
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, 4
  %i.offset = add i64 %i.bytes, 4611686018427387968
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ -1152921504606846992, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, -1152921504606846976
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, -4
  %j.offset = add i64 %j.bytes, -4611686018427387908
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}

; The offsets are -68, -72, ..., -128 and -128, -124, ..., -68.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @constant_cannot_be_negated]
define void @constant_cannot_be_negated(ptr %p) {
entry:
  br label %fill
fill:
  %i = phi i64 [ 2305843009213693920, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, 2305843009213693936
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, -4
  %i.offset = add i64 %i.bytes, 9223372036854775612
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ 2305843009213693920, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, 2305843009213693936
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, 4
  %j.offset = add i64 %j.bytes, -9223372036854775808
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}

; If %n is 1, the loops write the same bytes in opposite orders.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @difference_of_coefficients_overflows]
define void @difference_of_coefficients_overflows(ptr %p, i64 %n) {
entry:
  %from = mul i64 %n, 1125899906843648
  %to = add i64 %from, 16
  %down = mul i64 %n, -4611686018431582208
  %scaled = mul i64 %n, 4611686018431713280
  %up = add i64 %scaled, -69632
  br label %fill
fill:
  %i = phi i64 [ %from, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, %to
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, 4096
  %i.offset = add i64 %i.bytes, %down
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ %from, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, %to
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, -4096
  %j.offset = add i64 %j.bytes, %up
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}

; The same, where the coefficients of %n differ by exactly 2^63.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @coefficient_cannot_be_negated]
define void @coefficient_cannot_be_negated(ptr %p, i64 %n) {
entry:
  %from = mul i64 %n, 1125899906842608
  %to = add i64 %from, 16
  %down = mul i64 %n, -4611686018427322368
  %scaled = mul i64 %n, 4611686018427453440
  %up = add i64 %scaled, -69632
  br label %fill
fill:
  %i = phi i64 [ %from, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, %to
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, 4096
  %i.offset = add i64 %i.bytes, %down
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ %from, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, %to
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, -4096
  %j.offset = add i64 %j.bytes, %up
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}

; If %n is 16, they meet where %i is 5 and %j is 2.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @elimination_overflows]
define void @elimination_overflows(ptr %p, i64 %n) {
entry:
  %scaled = mul i64 %n, 100000000001
  %start = add i64 %scaled, -1591000000013
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, %n
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, 3000000001
  %i.offset = add i64 %i.bytes, 0
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ 0, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, %n
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, 3000000001
  %j.offset = add i64 %j.bytes, %start
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}

; They meet where %i is 1 and %j is 0.
; Taking 1024 * %i rows of %t from the first offset leaves too large a multiple of %m.
; CHECK: missed: this loop is not fused with the next: that may change the order {{.*}} in @rest_of_a_row_has_no_extent]
define void @rest_of_a_row_has_no_extent(ptr %p, i64 %n, i64 %m, i64 %k) {
entry:
  %many.n = mul i64 %n, 2048
  %s = add i64 %k, %many.n
  %two.n = mul i64 %n, 2
  %many.m = mul i64 %m, 35184372088832
  %t = add i64 %two.n, %many.m
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %i.next, %fill.body ]
  %fill.more = icmp slt i64 %i, 16
  br i1 %fill.more, label %fill.body, label %between
fill.body:
  %i.bytes = mul i64 %i, %s
  %i.offset = add i64 %i.bytes, 0
  %first = getelementptr i8, ptr %p, i64 %i.offset
  store i8 1, ptr %first
  %i.next = add i64 %i, 1
  br label %fill
between:
  br label %clear
clear:
  %j = phi i64 [ 0, %between ], [ %j.next, %clear.body ]
  %clear.more = icmp slt i64 %j, 16
  br i1 %clear.more, label %clear.body, label %exit
clear.body:
  %j.bytes = mul i64 %j, %t
  %j.offset = add i64 %j.bytes, %s
  %second = getelementptr i8, ptr %p, i64 %j.offset
  store i8 0, ptr %second
  %j.next = add i64 %j, 1
  br label %clear
exit:
  ret void
}
