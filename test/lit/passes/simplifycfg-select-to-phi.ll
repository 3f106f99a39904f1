; A select whose condition is a phi of constants.
; RUN: miniopt -passes=simplifycfg %s | %valid | FileCheck %s
; RUN: miniopt '-passes=simplifycfg<no-switch-to-lookup>' %s | FileCheck %s --check-prefix=EARLY
; EARLY-LABEL: @value_or(
; EARLY: %r = select
; EARLY-LABEL: @short_arm(
declare void @effect()
declare i1 @test()
declare i32 @personality(...)
declare void @use(...)
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

; The two phis list their sources in different orders.
; CHECK-LABEL: @value_or(
; CHECK: [[R:%.*]] = phi i32 [ %x, %found ], [ %y, %entry ]
; CHECK-NEXT: ret i32 [[R]]
define i32 @value_or(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %value = phi i32 [ 7, %entry ], [ %x, %found ]
  %r = select i1 %has, i32 %value, i32 %y
  ret i32 %r
}

; CHECK-LABEL: @short_arm(
; CHECK: %packed = or
; CHECK-NEXT: br i1 %c
; CHECK: phi i64 [ %x, %found ], [ %packed, %entry ]
define i64 @short_arm(i1 %c, i64 %x, i32 %a, i32 %b) {
entry:
  br i1 %c, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %low = zext i32 %a to i64
  %wide = zext i32 %b to i64
  %high = shl i64 %wide, 32
  %packed = or i64 %high, %low
  %r = select i1 %has, i64 %x, i64 %packed
  ret i64 %r
}

; CHECK-LABEL: @arms_that_stay(
; CHECK: %too_long = select
; CHECK: %may_trap = select
; CHECK: %reads = select
; CHECK: %needs_phi = select
define void @arms_that_stay(i1 %c, i32 %x, i32 %a, i32 %b, ptr %p) {
entry:
  br i1 %c, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %value = phi i32 [ %a, %found ], [ %b, %entry ]
  call void @effect()
  %s1 = mul i32 %a, %b
  %s2 = xor i32 %s1, %x
  %s3 = lshr i32 %s2, %a
  %s4 = add i32 %s3, %b
  %s5 = or i32 %s4, %a
  %too_long = select i1 %has, i32 %x, i32 %s5
  store volatile i32 %too_long, ptr %p
  %quotient = udiv i32 %a, %b
  %may_trap = select i1 %has, i32 %x, i32 %quotient
  store volatile i32 %may_trap, ptr %p
  %loaded = load i32, ptr %p
  %reads = select i1 %has, i32 %x, i32 %loaded
  store volatile i32 %reads, ptr %p
  %product = mul i32 %value, %a
  %needs_phi = select i1 %has, i32 %x, i32 %product
  store volatile i32 %needs_phi, ptr %p
  ret void
}

; CHECK-LABEL: @conditions_that_stay(
; CHECK: %not_constant = select
; CHECK: %other_block = select
define i32 @conditions_that_stay(i1 %c, i1 %d, i32 %x, i32 %y) {
entry:
  br i1 %c, label %found, label %merge
found:
  call void @effect()
  br label %merge
merge:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %may_have = phi i1 [ %d, %found ], [ false, %entry ]
  %not_constant = select i1 %may_have, i32 %x, i32 %y
  br i1 %d, label %more, label %end
more:
  call void @effect()
  br label %end
end:
  %other_block = select i1 %has, i32 %y, i32 %not_constant
  ret i32 %other_block
}

; On the back edge, the arm's entry is taken, not the arm's value in the round before.
; CHECK-LABEL: @first_round(
; CHECK: phi i32 [ %x, %entry ], [ %next, %loop ]
; CHECK-NOT: select
define i32 @first_round(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %old = phi i32 [ %y, %entry ], [ %next, %loop ]
  %r = select i1 %first, i32 %x, i32 %old
  %next = mul i32 %r, %y
  %again = call i1 @test()
  br i1 %again, label %loop, label %end
end:
  ret i32 %next
}

; CHECK-LABEL: @after_a_loop(
; CHECK: %r = select
define i32 @after_a_loop(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %hit = call i1 @test()
  br i1 %hit, label %end, label %latch
latch:
  %again = call i1 @test()
  br i1 %again, label %loop, label %end
end:
  %has = phi i1 [ true, %loop ], [ false, %latch ]
  %product = mul i32 %x, %y
  %r = select i1 %has, i32 %x, i32 %product
  ret i32 %r
}

; CHECK-LABEL: @below_catchswitch(
; CHECK: %r = select
define i32 @below_catchswitch(i32 %x, i32 %y) personality ptr @personality {
entry:
  invoke void @effect() to label %fine unwind label %dispatch
fine:
  ret i32 0
dispatch:
  %pad = catchswitch within none [label %one, label %two] unwind to caller
one:
  %first = catchpad within %pad []
  catchret from %first to label %end
two:
  %second = catchpad within %pad []
  catchret from %second to label %end
end:
  %has = phi i1 [ true, %one ], [ false, %two ]
  %product = mul i32 %x, %y
  %r = select i1 %has, i32 %x, i32 %product
  ret i32 %r
}

; CHECK-LABEL: @nine_entries(
; CHECK: %r = select
define i32 @nine_entries(i32 %n, i32 %x, i32 %y) {
entry:
  switch i32 %n, label %found [ i32 0, label %end  i32 1, label %end  i32 2, label %end  i32 3, label %end
                                i32 4, label %end  i32 5, label %end  i32 6, label %end  i32 9, label %end ]
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ], [ false, %entry ], [ false, %entry ], [ false, %entry ],
                [ false, %entry ], [ false, %entry ], [ false, %entry ], [ false, %entry ]
  %r = select i1 %has, i32 %x, i32 %y
  ret i32 %r
}

; CHECK-LABEL: @phi_of_earlier_block(
; CHECK: phi i32 [ %earlier, %found ], [ %y, %middle ]
define i32 @phi_of_earlier_block(i1 %c, i32 %y) {
entry:
  br i1 %c, label %arm, label %middle
arm:
  call void @effect()
  br label %middle
middle:
  %earlier = phi i32 [ 1, %entry ], [ 2, %arm ]
  %d = call i1 @test()
  br i1 %d, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %middle ]
  %r = select i1 %has, i32 %earlier, i32 %y
  ret i32 %r
}

; CHECK-LABEL: @after_a_loop_nothing_moves(
; CHECK: phi i32 [ %x, %loop ], [ %y, %latch ]
define i32 @after_a_loop_nothing_moves(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %hit = call i1 @test()
  br i1 %hit, label %end, label %latch
latch:
  %again = call i1 @test()
  br i1 %again, label %loop, label %end
end:
  %has = phi i1 [ true, %loop ], [ false, %latch ]
  %r = select i1 %has, i32 %x, i32 %y
  ret i32 %r
}

; CHECK-LABEL: @other_users(
; CHECK: phi i1 [ true, %found ], [ %d, %entry ]
; CHECK: %no_select = zext
; CHECK: %on_parameter = select
; CHECK: %on_other_phi = select
; CHECK: %by_lane = select
; CHECK: %slow_arm = select
define void @other_users(i1 %c, i1 %d, float %f, <2 x i32> %u, <2 x i32> %v) {
entry:
  br i1 %c, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %may_have = phi i1 [ %d, %found ], [ false, %entry ]
  %lanes = phi <2 x i1> [ <i1 true, i1 false>, %found ], [ zeroinitializer, %entry ]
  %twice = select i1 %has, i1 %has, i1 %d
  %no_select = zext i1 %has to i32
  %on_parameter = select i1 %d, i1 %has, i1 %c
  %on_other_phi = select i1 %may_have, i1 %has, i1 %c
  %by_lane = select <2 x i1> %lanes, <2 x i32> %u, <2 x i32> %v
  %quotient = fdiv float 1.0, %f
  %slow_arm = select i1 %has, float %f, float %quotient
  call void (...) @use(i1 %twice, i32 %no_select, i1 %on_parameter, i1 %on_other_phi, <2 x i32> %by_lane, float %slow_arm)
  ret void
}

; Folding the phi could give the constant to the intrinsic, which LLVM forbids.
; CHECK-LABEL: @tiles(
; CHECK: %r = select
define void @tiles(i1 %c, ptr %p) {
entry:
  %zeros = call x86_amx @llvm.x86.tilezero.internal(i16 8, i16 8)
  br i1 %c, label %found, label %end
found:
  call void @effect()
  br label %end
end:
  %has = phi i1 [ true, %found ], [ false, %entry ]
  %r = select i1 %has, x86_amx %zeros, x86_amx undef
  call void @llvm.x86.tilestored64.internal(i16 8, i16 8, ptr %p, i64 64, x86_amx %r)
  ret void
}
