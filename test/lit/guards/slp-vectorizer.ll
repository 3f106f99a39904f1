; RUN: miniopt -slp-vectorizer %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @effect()
declare void @unwinds() memory(none) willreturn
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.abs.i32(i32, i1)
declare double @llvm.fmuladd.f64(double, double, double)

;;; The stores

; CHECK-LABEL: @two_stores(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p
define void @two_stores(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @other_order(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p, align 16
define void @other_order(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 2, ptr %p1, align 8
  store i64 1, ptr %p, align 16
  ret void
}

; CHECK-LABEL: @volatile_store(
; CHECK-NOT: <{{[0-9]+}} x
define void @volatile_store(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store volatile i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @atomic_stores(
; CHECK-NOT: <{{[0-9]+}} x
define void @atomic_stores(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store atomic i64 1, ptr %p unordered, align 8
  store atomic i64 2, ptr %p1 unordered, align 8
  ret void
}

; CHECK-LABEL: @odd_width(
; CHECK-NOT: <{{[0-9]+}} x
define void @odd_width(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i8, ptr %p, i64 3
  store i24 1, ptr %p
  store i24 2, ptr %p1
  ret void
}

; A vector of i1 is packed, but an array of them is not.
; CHECK-LABEL: @bits(
; CHECK-NOT: <{{[0-9]+}} x
define void @bits(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i1, ptr %p, i64 1
  store i1 1, ptr %p
  store i1 0, ptr %p1
  ret void
}

; CHECK-LABEL: @gap(
; CHECK-NOT: <{{[0-9]+}} x
define void @gap(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 2
  store i64 1, ptr %p
  store i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @two_types(
; CHECK-NOT: <{{[0-9]+}} x
define void @two_types(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store double 2.0, ptr %p1
  ret void
}

; CHECK-LABEL: @load_is_no_member(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p
define void @load_is_no_member(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  %x = load i64, ptr %p1
  store i64 2, ptr %p1
  ret void
}

; The run starts at the lowest address, wherever that store stands.
; CHECK-LABEL: @starts_at_lowest(
; CHECK: store <4 x i32> <i32 0, i32 1, i32 2, i32 3>
define void @starts_at_lowest(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %p2 = getelementptr i32, ptr %p, i64 2
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 2, ptr %p2
  store i32 3, ptr %p3
  store i32 0, ptr %p
  store i32 1, ptr %p1
  ret void
}

; The first two are gone by the time that the third is looked at.
; CHECK-LABEL: @stored_twice(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p
; CHECK: store <2 x i64> <i64 3, i64 4>, ptr %p
define void @stored_twice(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i64 2, ptr %p1
  store i64 3, ptr %p
  store i64 4, ptr %p1
  ret void
}

; Where four cannot be joined, two are tried.
; CHECK-LABEL: @half_a_run(
; CHECK: store <2 x i32> <i32 1, i32 2>
; CHECK: @effect
; CHECK: store <2 x i32> <i32 3, i32 4>
define void @half_a_run(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %p2 = getelementptr i32, ptr %p, i64 2
  %p3 = getelementptr i32, ptr %p, i64 3
  store i32 1, ptr %p
  store i32 2, ptr %p1
  call void @effect()
  store i32 3, ptr %p2
  store i32 4, ptr %p3
  ret void
}

; CHECK-LABEL: @strict_floats(
; CHECK-NOT: <{{[0-9]+}} x
define void @strict_floats(ptr noalias %p, ptr noalias %q) strictfp {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @without_sse(
; CHECK-NOT: <{{[0-9]+}} x
define void @without_sse(ptr noalias %p, ptr noalias %q) "target-features"="-sse2" {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i64 2, ptr %p1
  ret void
}

;;; What a store may move past

; CHECK-LABEL: @past_reader(
; CHECK-NOT: <{{[0-9]+}} x
define void @past_reader(ptr %p, ptr %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  %x = load i64, ptr %q
  store i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @past_writer(
; CHECK-NOT: <{{[0-9]+}} x
define void @past_writer(ptr %p, ptr %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i8 0, ptr %q
  store i64 2, ptr %p1
  ret void
}

; The handler may look at the first.
; CHECK-LABEL: @past_unwinding(
; CHECK-NOT: <{{[0-9]+}} x
define void @past_unwinding(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  call void @unwinds()
  store i64 2, ptr %p1
  ret void
}

; CHECK-LABEL: @past_other_memory(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p
define void @past_other_memory(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p
  store i8 0, ptr %q
  store i64 2, ptr %p1
  ret void
}

; That load cannot be of what was just stored.
; CHECK-LABEL: @past_reader_of_other_type(
; CHECK: store <2 x i64> <i64 1, i64 2>, ptr %p
define void @past_reader_of_other_type(ptr %p, ptr %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 1, ptr %p, !tbaa !3
  %x = load float, ptr %q, !tbaa !4
  store i64 2, ptr %p1
  ret void
}

;;; Loads

; The stores stay after all the loads, so they may overlap them.
; CHECK-LABEL: @copy(
; CHECK: load <2 x i64>
; CHECK: store <2 x i64>
define void @copy(ptr %p, ptr %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @load_past_writer(
; CHECK-NOT: <{{[0-9]+}} x
define void @load_past_writer(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  store i8 0, ptr %q
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @load_past_reader(
; CHECK: load <2 x i64>
define void @load_past_reader(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  %other = load i8, ptr %q
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @load_past_unwinding(
; CHECK: @unwinds
; CHECK: load <2 x i64>
define void @load_past_unwinding(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  call void @unwinds()
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; The store may give the memory its new type after the load has read the old.
; CHECK-LABEL: @load_past_new_type(
; CHECK-NOT: <{{[0-9]+}} x
define void @load_past_new_type(ptr noalias %p, ptr %q, ptr %r) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q, !tbaa !3
  store float 0.0, ptr %r, !tbaa !4
  %x1 = load i64, ptr %q1, !tbaa !3
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @volatile_loads(
; CHECK-NOT: <{{[0-9]+}} x
define void @volatile_loads(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load volatile i64, ptr %q
  %x1 = load volatile i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @atomic_loads(
; CHECK-NOT: <{{[0-9]+}} x
define void @atomic_loads(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load atomic i64, ptr %q unordered, align 8
  %x1 = load atomic i64, ptr %q1 unordered, align 8
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @loads_with_gap(
; CHECK-NOT: <{{[0-9]+}} x
define void @loads_with_gap(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 2
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

; CHECK-LABEL: @loads_of_bits(
; CHECK-NOT: <{{[0-9]+}} x
define void @loads_of_bits(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i1, ptr %q, i64 1
  %x0 = load i1, ptr %q
  %x1 = load i1, ptr %q1
  %y0 = zext i1 %x0 to i64
  %y1 = zext i1 %x1 to i64
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y0, ptr %p
  store i64 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @loads_in_two_blocks(
; CHECK-NOT: <{{[0-9]+}} x
define void @loads_in_two_blocks(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  br label %next
next:
  %x1 = load i64, ptr %q1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %x0, ptr %p
  store i64 %x1, ptr %p1
  ret void
}

;;; Operations

; CHECK-LABEL: @common_flags(
; CHECK: add nsw <2 x i64> {{.*}}, <i64 1, i64 2>
define void @common_flags(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  %y0 = add nuw nsw i64 %x0, 1
  %y1 = add nsw i64 %x1, 2
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y0, ptr %p
  store i64 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @other_opcode(
; CHECK-NOT: <{{[0-9]+}} x
define void @other_opcode(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  %y0 = add i64 %x0, 1
  %y1 = xor i64 %x1, 1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y0, ptr %p
  store i64 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @may_trap(
; CHECK-NOT: <{{[0-9]+}} x
define void @may_trap(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i32, ptr %q, i64 1
  %x0 = load i32, ptr %q
  %x1 = load i32, ptr %q1
  %y0 = udiv i32 9, %x0
  %y1 = udiv i32 9, %x1
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 %y0, ptr %p
  store i32 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @two_intrinsics(
; CHECK-NOT: <{{[0-9]+}} x
define void @two_intrinsics(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i32, ptr %q, i64 1
  %x0 = load i32, ptr %q
  %x1 = load i32, ptr %q1
  %y0 = call i32 @llvm.smax.i32(i32 %x0, i32 0)
  %y1 = call i32 @llvm.smin.i32(i32 %x1, i32 0)
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 %y0, ptr %p
  store i32 %y1, ptr %p1
  ret void
}

; Only one of them may be poison for the lowest value.
; CHECK-LABEL: @abs(
; CHECK-NOT: <{{[0-9]+}} x
define void @abs(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i32, ptr %q, i64 1
  %x0 = load i32, ptr %q
  %x1 = load i32, ptr %q1
  %y0 = call i32 @llvm.abs.i32(i32 %x0, i1 true)
  %y1 = call i32 @llvm.abs.i32(i32 %x1, i1 false)
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 %y0, ptr %p
  store i32 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @two_source_types(
; CHECK-NOT: sitofp <
; CHECK: fdiv <2 x double>
define void @two_source_types(ptr %p) {
  %y0 = sitofp i32 1 to double
  %y1 = sitofp i16 2 to double
  %d0 = fdiv double 1.0, %y0
  %d1 = fdiv double 1.0, %y1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %d0, ptr %p
  store double %d1, ptr %p1
  ret void
}

; CHECK-LABEL: @argument_and_instruction(
; CHECK-NOT: <{{[0-9]+}} x
define void @argument_and_instruction(ptr %p, i64 %x) {
  %y = add i64 %x, 1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y, ptr %p
  store i64 %x, ptr %p1
  ret void
}

; Filling the vector costs more than a store.
; CHECK-LABEL: @arguments(
; CHECK-NOT: <{{[0-9]+}} x
define void @arguments(ptr %p, i64 %y0, i64 %y1) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y0, ptr %p
  store i64 %y1, ptr %p1
  ret void
}

; CHECK-LABEL: @gains_nothing(
; CHECK-NOT: <{{[0-9]+}} x
define void @gains_nothing(ptr %p, double %x) {
  %p1 = getelementptr double, ptr %p, i64 1
  store double %x, ptr %p
  store double 2.0, ptr %p1
  ret void
}

; CHECK-LABEL: @freeze(
; CHECK: freeze <2 x i64>
define void @freeze(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr i64, ptr %q, i64 1
  %x0 = load i64, ptr %q
  %x1 = load i64, ptr %q1
  %y0 = freeze i64 %x0
  %y1 = freeze i64 %x1
  %p1 = getelementptr i64, ptr %p, i64 1
  store i64 %y0, ptr %p
  store i64 %y1, ptr %p1
  ret void
}

; The vector comes too late for one user, and a second freeze could choose another value.
; CHECK-LABEL: @freeze_used_elsewhere(
; CHECK-NOT: freeze <
; CHECK: fdiv <2 x double>
define double @freeze_used_elsewhere(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %f0 = freeze double %x0
  %early = fneg double %f0
  %f1 = freeze double %x1
  %d0 = fdiv double 1.0, %f0
  %d1 = fdiv double 1.0, %f1
  %e0 = fdiv double 2.0, %d0
  %e1 = fdiv double 2.0, %d1
  %y0 = fdiv double 3.0, %e0
  %y1 = fdiv double 3.0, %e1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %y0, ptr %p
  store double %y1, ptr %p1
  ret double %early
}

; CHECK-LABEL: @freeze_whose_user_stays(
; CHECK-NOT: freeze <
; CHECK: fdiv <2 x double>
define double @freeze_whose_user_stays(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %f0 = freeze double %x0
  %d0 = fdiv double 1.0, %f0
  %f1 = freeze double %x1
  %early = fneg double %d0
  %d1 = fdiv double 1.0, %f1
  %e0 = fdiv double 2.0, %d0
  %e1 = fdiv double 2.0, %d1
  %y0 = fdiv double 3.0, %e0
  %y1 = fdiv double 3.0, %e1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %y0, ptr %p
  store double %y1, ptr %p1
  ret double %early
}

; So could a division that may be approximated, in whichever lane.
; CHECK-LABEL: @approximate_used_elsewhere(
; CHECK-NOT: %f0.vector
; CHECK: %d0.vector = fdiv
define double @approximate_used_elsewhere(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %f1 = fdiv arcp double %x1, 3.0
  %early = fneg double %f1
  %f0 = fdiv double %x0, 3.0
  %d0 = fdiv double 1.0, %f0
  %d1 = fdiv double 1.0, %f1
  %e0 = fdiv double 2.0, %d0
  %e1 = fdiv double 2.0, %d1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %e0, ptr %p
  store double %e1, ptr %p1
  ret double %early
}

; CHECK-LABEL: @fused_used_elsewhere(
; CHECK-NOT: %f0.vector
; CHECK: %d0.vector = fdiv
define double @fused_used_elsewhere(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %f0 = call double @llvm.fmuladd.f64(double %x0, double %x0, double 1.0)
  %early = fneg double %f0
  %f1 = call double @llvm.fmuladd.f64(double %x1, double %x1, double 1.0)
  %d0 = fdiv double 1.0, %f0
  %d1 = fdiv double 1.0, %f1
  %e0 = fdiv double 2.0, %d0
  %e1 = fdiv double 2.0, %d1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %e0, ptr %p
  store double %e1, ptr %p1
  ret double %early
}

; CHECK-LABEL: @exact_used_elsewhere(
; CHECK: %f0.vector = fdiv nnan
define double @exact_used_elsewhere(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %f0 = fdiv nnan double %x0, 3.0
  %f1 = fdiv nnan double %x1, 3.0
  %d0 = fdiv double 1.0, %f0
  %d1 = fdiv double 1.0, %f1
  %e0 = fdiv double 2.0, %d0
  %e1 = fdiv double 2.0, %d1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %e0, ptr %p
  store double %e1, ptr %p1
  ret double %f1
}

; Anything else can be computed twice.
; CHECK-LABEL: @load_used_elsewhere(
; CHECK: load <2 x double>
define double @load_used_elsewhere(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %y0 = fdiv double 1.0, %x0
  %y1 = fdiv double 1.0, %x1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %y0, ptr %p
  store double %y1, ptr %p1
  ret double %x0
}

; Nothing is saved where the scalars are needed anyway.
; CHECK-LABEL: @work_that_stays(
; CHECK-NOT: <{{[0-9]+}} x
define double @work_that_stays(ptr noalias %p, ptr noalias %q) {
  %q1 = getelementptr double, ptr %q, i64 1
  %x0 = load double, ptr %q
  %x1 = load double, ptr %q1
  %y0 = fdiv double 1.0, %x0
  %early = fneg double %y0
  %y1 = fdiv double 1.0, %x1
  %p1 = getelementptr double, ptr %p, i64 1
  store double %y0, ptr %p
  store double %y1, ptr %p1
  %sum = fadd double %early, %y1
  ret double %sum
}

!0 = !{!"root"}
!1 = !{!"long", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

; In memory each `i5` has a byte of its own, but a vector packs their bits.
; CHECK-LABEL: @loads_of_odd_width(
; CHECK-NOT: load <
; CHECK: ret void
define void @loads_of_odd_width(ptr noalias %p, ptr noalias %q) {
  %q0 = getelementptr i8, ptr %q, i64 0
  %p0 = getelementptr i32, ptr %p, i64 0
  %a0 = load i5, ptr %q0
  %x0 = zext i5 %a0 to i32
  store i32 %x0, ptr %p0
  %q1 = getelementptr i8, ptr %q, i64 1
  %p1 = getelementptr i32, ptr %p, i64 1
  %a1 = load i5, ptr %q1
  %x1 = zext i5 %a1 to i32
  store i32 %x1, ptr %p1
  %q2 = getelementptr i8, ptr %q, i64 2
  %p2 = getelementptr i32, ptr %p, i64 2
  %a2 = load i5, ptr %q2
  %x2 = zext i5 %a2 to i32
  store i32 %x2, ptr %p2
  %q3 = getelementptr i8, ptr %q, i64 3
  %p3 = getelementptr i32, ptr %p, i64 3
  %a3 = load i5, ptr %q3
  %x3 = zext i5 %a3 to i32
  store i32 %x3, ptr %p3
  ret void
}
