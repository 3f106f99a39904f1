; RUN: miniopt '-print<scalar-evolution>' %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not='%no.{{[a-z]*}} ='
; A value that is named %no.* must get no formula in the rounds of a loop.
target datalayout = "e-p1:32:32-p2:64:64:64:32-p3:128:128-i64:64-ni:4"
@g = global [99 x i32] zeroinitializer

; A phi that follows a counter is one too, if it starts a step behind.
; CHECK-LABEL: @followers
; CHECK: %behind = %n + 2 * round(%loop){{$}}
define void @followers(i64 %n, i64 %k) {
entry:
  %second = add i64 %n, 2
  br label %loop
loop:
  %i = phi i64 [ %second, %entry ], [ %next, %loop ]
  %behind = phi i64 [ %n, %entry ], [ %i, %loop ]
  %no.elsewhere = phi i64 [ 0, %entry ], [ %i, %loop ]
  %j = phi i64 [ %k, %entry ], [ %farther, %loop ]
  %no.step = phi i64 [ 0, %entry ], [ %j, %loop ]
  %next = add i64 %i, 2
  %farther = add i64 %j, %k
  br label %loop
}

; Only sums, products and their disguises are followed.
; CHECK-LABEL: @operations
; CHECK: %shifted = 8 * round(%loop){{$}}
; CHECK: %inverted = -1 * round(%loop) + -1
; CHECK: %same = round(%loop) + 1
; CHECK: %joined = 8 * round(%loop) + 1
define void @operations(i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %shifted = shl i64 %i, 3
  %inverted = xor i64 %i, -1
  %same = sub i64 %i, -1
  %joined = or disjoint i64 %shifted, 1
  %no.or = or i64 %i, 1
  %no.xor = xor i64 %i, 5
  %no.mask = xor i64 %i, %x
  %no.right = lshr i64 %i, 1
  %no.amount = shl i64 %i, %x
  %no.far = shl i64 %i, 62
  %byte = trunc i64 %i to i8
  %no.sign = shl i8 %byte, 7
  %wide = sext i64 %i to i128
  %no.narrowed = trunc i128 %wide to i64
  %no.frozen = freeze i64 %i
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An extension needs the promise that its operand does not wrap in the same reading.
; CHECK-LABEL: @extensions
; CHECK: %signed = round(%loop) + %a{{$}}
; CHECK: %unsigned = round(%loop) + unsigned(%a){{$}}
; CHECK: %both = round(%loop){{$}}
define void @extensions(i32 %a, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %plain = add i32 %i, %a
  %no.plain = sext i32 %plain to i64
  %nsw = add nsw i32 %i, %a
  %signed = sext i32 %nsw to i64
  %no.nsw = zext i32 %nsw to i64
  %nuw = add nuw i32 %i, %a
  %unsigned = zext i32 %nuw to i64
  %no.nuw = sext i32 %nuw to i64
  %both = zext i32 %i to i64
  %longer = sext i32 %nsw to i48
  %no.twice = zext i48 %longer to i64
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; What outgrows a polynomial stands for itself, and can still cancel.
; CHECK-LABEL: @too_large
; CHECK: %cancelled = round(%loop){{$}}
; CHECK: %rest = round(%loop){{$}}
define void @too_large(i64 %n, i64 %x, i64 %y, i64 %z) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %no.quartic = phi i64 [ 0, %entry ], [ %no.grown, %loop ]
  %big = mul i64 %i, 4611686018427387904
  %no.product = mul i64 %big, 4
  %no.sum = add i64 %big, %big
  %no.zero = sub i64 %no.product, %no.product
  %cancelled = add i64 %no.zero, %i
  %last = add i64 %i, 9223372036854775807
  %no.constant = add i64 %last, 1
  %xy = mul i64 %x, %y
  %xyz = mul i64 %xy, %z
  %no.grown = add i64 %no.quartic, %xyz
  %no.nothing = sub i64 %no.quartic, %no.quartic
  %rest = add i64 %no.nothing, %i
  %ix = add i64 %i, %x
  %three = add i64 %ix, %y
  %yz = add i64 %y, %z
  %other = add i64 %yz, %n
  %no.terms = mul i64 %three, %other
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An offset needs known sizes, and an index that fits the address space.
; CHECK-LABEL: @addresses
; CHECK: %field = %p + 8 * round(%loop) + 4
; CHECK: %cast = %p + 8 * round(%loop) + 4
; CHECK: %element = %p + 4 * round(%loop){{$}}
; CHECK: %first = %p + 4 * round(%loop){{$}}
; CHECK: %after = %unpacked + round(%loop)
define void @addresses(ptr addrspace(1) %near, <1 x ptr> %vector, i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %field = getelementptr { i32, i32 }, ptr %p, i64 %i, i32 1
  %cast = bitcast ptr %field to ptr
  %element = getelementptr [9 x i32], ptr %p, i64 0, i64 %i
  %first = getelementptr <vscale x 4 x i32>, ptr %element, i64 0
  %no.scalable = getelementptr <vscale x 4 x i32>, ptr %p, i64 %i
  %no.lane = getelementptr <8 x i1>, ptr %p, i64 0, i64 %i
  %no.bit = getelementptr i8, ptr %element, i1 %c
  %no.narrow = getelementptr i8, ptr addrspace(1) %near, i64 %i
  %unpacked = bitcast <1 x ptr> %vector to ptr
  %after = getelementptr i8, ptr %unpacked, i64 %i
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A step may grow with the round, and with nothing else that changes.
; CHECK-LABEL: @phis
; CHECK: %sum = pairs(%loop){{$}}
; CHECK: %from = constant + round(%loop)
define void @phis(i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i64 [ 0, %entry ], [ %total, %latch ]
  %no.doubles = phi i64 [ 1, %entry ], [ %no.doubled, %latch ]
  %no.squares = phi i64 [ 0, %entry ], [ %grown, %latch ]
  %no.inner = phi i64 [ 0, %entry ], [ %leaving, %latch ]
  %total = add i64 %sum, %i
  %no.doubled = mul i64 %no.doubles, 2
  %square = mul i64 %i, %i
  %grown = add i64 %no.squares, %square
  %from = getelementptr i8, ptr null, i64 %i
  br i1 %c, label %inner, label %join
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %inner ]
  %k = add i64 %j, 1
  br i1 %d, label %inner, label %join
join:
  %no.merged = phi i64 [ %i, %loop ], [ %i, %inner ]
  br label %again
again:
  %l = phi i64 [ 0, %join ], [ %step, %again ]
  %step = add i64 %l, 1
  br i1 %d, label %again, label %latch
latch:
  %leaving = add i64 %no.inner, %l
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each may take another step.
; CHECK-LABEL: @two_back_edges
; CHECK: after an unknown number
define void @two_back_edges(i1 %c) {
entry:
  br label %loop
loop:
  %no.i = phi i64 [ 0, %entry ], [ %no.one, %loop ], [ %no.two, %other ]
  %no.one = add i64 %no.i, 1
  br i1 %c, label %loop, label %other
other:
  %no.two = add i64 %no.i, 2
  %more = icmp ne i64 %no.two, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A count needs a counter that moves evenly towards a fixed bound, and cannot jump over it and wrap.
; CHECK-LABEL: @counts
; CHECK: from %exact after the back edge is taken 5 times
; CHECK: from %missed after an unknown number
; CHECK: from %passed after the back edge is taken 0 times
; CHECK: from %relative after the back edge is taken 7 times
; CHECK: from %relative_wraps when a counter
; CHECK: from %full_range when a counter
; CHECK: from %still after an unknown number
; CHECK: from %equal after an unknown number
; CHECK: from %away after an unknown number
; CHECK: from %any_step after an unknown number
; CHECK: from %moving_bound after an unknown number
; CHECK: from %may_jump after an unknown number
; CHECK: from %may_wrap after an unknown number
; CHECK: from %huge_step after an unknown number
; CHECK: from %huge_distance after an unknown number
; CHECK: from %too_wide after an unknown number
; CHECK: from %swapped when a counter that starts at 0 and rises by 1 reaches %n
; CHECK: from %inexact_bound when a counter
define void @counts(i8 %h, i64 %n, ptr %p, i64 %x, i64 %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %inexact_bound.on ]
  %byte = phi i8 [ -128, %entry ], [ %byte.next, %inexact_bound.on ]
  %wide = phi i128 [ 0, %entry ], [ %wide.next, %inexact_bound.on ]
  %byte.next = add nsw i8 %byte, 1
  %wide.next = add nsw i128 %wide, 1
  %two = mul nsw i64 %i, 2
  %double = mul i64 %i, 2
  %from = add nsw i64 %i, %x
  %to = add nsw i64 %x, 7
  %wraps = add i64 %i, %x
  %wraps_to = add i64 %x, 7
  %loose = add i64 %x, 7
  %down = sub nuw i64 %x, %i
  %factor = add nsw i64 %y, 1
  %scaled = mul nsw i64 %i, %factor
  %loaded = load i64, ptr %p
  %byte.hundreds = mul nsw i8 %byte, 100
  %huge = mul nsw i8 %byte.hundreds, 2
  %low = add nsw i64 %i, -5
  br label %exact
exact:
  %exact.test = icmp ne i64 %two, 10
  br i1 %exact.test, label %missed, label %end
missed:
  %missed.test = icmp ne i64 %two, 11
  br i1 %missed.test, label %passed, label %end
passed:
  %passed.test = icmp slt i64 %two, -4
  br i1 %passed.test, label %relative, label %end
relative:
  %relative.test = icmp slt i64 %from, %to
  br i1 %relative.test, label %relative_wraps, label %end
relative_wraps:
  %relative_wraps.test = icmp slt i64 %wraps, %wraps_to
  br i1 %relative_wraps.test, label %full_range, label %end
full_range:
  %full_range.test = icmp sle i8 %byte, 127
  br i1 %full_range.test, label %still, label %end
still:
  %still.test = icmp slt i64 %x, %y
  br i1 %still.test, label %equal, label %end
equal:
  %equal.test = icmp eq i64 %down, %n
  br i1 %equal.test, label %away, label %end
away:
  %away.test = icmp sgt i64 %i, %n
  br i1 %away.test, label %any_step, label %end
any_step:
  %any_step.test = icmp slt i64 %scaled, %n
  br i1 %any_step.test, label %moving_bound, label %end
moving_bound:
  %moving_bound.test = icmp slt i64 %i, %loaded
  br i1 %moving_bound.test, label %may_jump, label %end
may_jump:
  %may_jump.test = icmp slt i64 %double, %n
  br i1 %may_jump.test, label %may_wrap, label %end
may_wrap:
  %may_wrap.test = icmp sle i64 %wraps, %n
  br i1 %may_wrap.test, label %huge_step, label %end
huge_step:
  %huge_step.test = icmp slt i8 %huge, %h
  br i1 %huge_step.test, label %huge_distance, label %end
huge_distance:
  %huge_distance.test = icmp slt i64 %low, 9223372036854775807
  br i1 %huge_distance.test, label %too_wide, label %end
too_wide:
  %too_wide.test = icmp slt i128 %wide, 5
  br i1 %too_wide.test, label %swapped, label %end
swapped:
  %swapped.test = icmp sgt i64 %n, %i
  br i1 %swapped.test, label %inexact_bound, label %end
inexact_bound:
  %inexact_bound.test = icmp slt i64 %from, %loose
  br i1 %inexact_bound.test, label %inexact_bound.on, label %end
inexact_bound.on:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Addresses are counted as unsigned numbers of their index width, and only in bounds.
; CHECK-LABEL: @pointers
; CHECK: from %inside when a counter
; CHECK: from %constant when a counter
; CHECK: from %outside after an unknown number
; CHECK: from %signed after an unknown number
; CHECK: from %fat after an unknown number
; CHECK: from %long after an unknown number
; CHECK: from %moving after an unknown number
define void @pointers(ptr addrspace(2) %p2, ptr addrspace(3) %p3, ptr addrspace(4) %p4, i32 %m, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %moving.on ]
  %in = getelementptr inbounds i32, ptr %p, i32 %i
  %out = getelementptr i32, ptr %p, i32 %i
  %in2 = getelementptr inbounds i32, ptr addrspace(2) %p2, i32 %i
  %in3 = getelementptr inbounds i32, ptr addrspace(3) %p3, i32 %i
  %in4 = getelementptr inbounds i32, ptr addrspace(4) %p4, i32 %i
  br label %inside
inside:
  %inside.test = icmp ult ptr %in, %q
  br i1 %inside.test, label %constant, label %end
constant:
  %constant.test = icmp ult ptr %in, getelementptr (i8, ptr @g, i64 40)
  br i1 %constant.test, label %outside, label %end
outside:
  %outside.test = icmp ult ptr %out, %q
  br i1 %outside.test, label %signed, label %end
signed:
  %signed.test = icmp slt ptr %in, %q
  br i1 %signed.test, label %fat, label %end
fat:
  %fat.test = icmp ult ptr addrspace(2) %in2, null
  br i1 %fat.test, label %long, label %end
long:
  %long.test = icmp ult ptr addrspace(3) %in3, null
  br i1 %long.test, label %moving, label %end
moving:
  %moving.test = icmp ult ptr addrspace(4) %in4, null
  br i1 %moving.test, label %moving.on, label %end
moving.on:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A test counts only if it is a two-way branch that the loop itself makes once in every round.
; CHECK-LABEL: @other_exits
; CHECK-DAG: from %loop after an unknown number
; CHECK-DAG: from %then after an unknown number
; CHECK-DAG: from %inner after an unknown number
; CHECK: loop %inner
define void @other_exits(i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %test = icmp slt i64 %i, 5
  switch i1 %test, label %choice [ i1 true, label %end ]
choice:
  br i1 %c, label %then, label %inner
then:
  br i1 %test, label %inner, label %end
inner:
  br i1 %test, label %back, label %end
back:
  br i1 %d, label %inner, label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A phi of a cycle with two ways in counts no rounds.
; CHECK-LABEL: @merge_of_two
; CHECK: %scaled = round(%loop) * %x
define void @merge_of_two(i1 %c, i1 %d, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %scaled = mul i64 %i, %x
  br i1 %c, label %one, label %two
one:
  %no.first = phi i64 [ 0, %loop ], [ 0, %two ]
  br i1 %d, label %two, label %latch
two:
  br label %one
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
