; RUN: miniopt -licm %s | %valid | FileCheck %s
; RUN: miniopt -licm --subset=lab+freeze %s | not grep -e llvm.umin -e llvm.smax
; RUN: miniopt -passes='licm<only-hoist>' %s | not grep -e promoted -e fmul -e llvm.umin
target datalayout = "e-i64:64"
declare void @use(...)

; CHECK-LABEL: @reciprocals(
; CHECK: %d.reciprocal = fdiv arcp double 1.0{{.*}}, %d
; CHECK: %v.reciprocal = fdiv arcp <2 x float> {{.*}}float 1.0{{.*}}, %v
; CHECK: loop:
; CHECK: fmul arcp double %x, %d.reciprocal
; CHECK: fmul arcp <2 x float> %y, %v.reciprocal
; CHECK: %not_allowed = fdiv
; CHECK: %varies = fdiv
; CHECK: %constant = fdiv
; CHECK: %half = fdiv
define void @reciprocals(ptr %p, double %d, <2 x float> %v, half %h) {
  br label %loop
loop:
  %x = load double, ptr %p
  %y = load <2 x float>, ptr %p
  %z = load half, ptr %p
  %scalar = fdiv arcp ninf double %x, %d
  %vector = fdiv arcp <2 x float> %y, %v
  %not_allowed = fdiv reassoc double %x, %d
  %varies = fdiv arcp double %d, %x
  %constant = fdiv arcp double %x, 3.0
  %half = fdiv arcp half %z, %h
  call void (...) @use(double %scalar, <2 x float> %vector, double %not_allowed, double %varies, double %constant, half %half)
  br label %loop
}

; CHECK-LABEL: @strict(
; CHECK-NOT: fmul
define void @strict(ptr %p, double %d) strictfp {
  br label %loop
loop:
  %x = load double, ptr %p
  %quotient = fdiv arcp double %x, %d
  store volatile double %quotient, ptr %p
  br label %loop
}

; CHECK-LABEL: @bounds(
; CHECK: [[LOW:%.*]] = call i32 @llvm.umin.i32(i32 %n, i32 %m)
; CHECK: [[FROZEN:%.*]] = freeze i32 %m
; CHECK: [[HIGH:%.*]] = call i32 @llvm.smax.i32(i32 %n, i32 [[FROZEN]])
; CHECK: loop:
; CHECK: icmp ult i32 %i, [[LOW]]
; CHECK: icmp sle i32 %i, [[HIGH]]
; CHECK: %other_order = and
; CHECK: %other_value = and
; CHECK: %equality = and
; CHECK: %shared = and
; CHECK: %pointers = and
define void @bounds(ptr %p, i32 %n, i32 %m, ptr %e, ptr %f) {
  br label %loop
loop:
  %i = load i32, ptr %p
  %j = load i32, ptr %e
  %q = load ptr, ptr %p
  %a1 = icmp ult i32 %i, %n
  %a2 = icmp ugt i32 %m, %i
  %both = and i1 %a1, %a2
  %b1 = icmp sle i32 %i, %n
  %b2 = icmp sle i32 %i, %m
  %either = select i1 %b1, i1 true, i1 %b2
  %c1 = icmp ult i32 %i, %n
  %c2 = icmp slt i32 %i, %m
  %other_order = and i1 %c1, %c2
  %d1 = icmp ult i32 %i, %n
  %d2 = icmp ult i32 %j, %m
  %other_value = and i1 %d1, %d2
  %e1 = icmp ne i32 %i, %n
  %e2 = icmp ne i32 %i, %m
  %equality = and i1 %e1, %e2
  %f1 = icmp ult i32 %i, %n
  %f2 = icmp ult i32 %i, %m
  %shared = and i1 %f1, %f2
  %g1 = icmp ult ptr %q, %e
  %g2 = icmp ult ptr %q, %f
  %pointers = and i1 %g1, %g2
  call void (...) @use(i1 %both, i1 %either, i1 %other_order, i1 %other_value, i1 %equality, i1 %shared, i1 %f1, i1 %pointers)
  br label %loop
}

; One place under two names. The one that the loop may never use may be poison.
; CHECK-LABEL: @two_spellings(
; CHECK: load i64, ptr %bytes
; CHECK: loop:
; CHECK-NOT: {{load|store}}
; CHECK: end:
; CHECK: store i64 {{.*}}, ptr %bytes
define void @two_spellings(ptr %p, i1 %c, i64 %n) {
  %member = getelementptr inbounds { i64, i64 }, ptr %p, i32 0, i32 1
  %bytes = getelementptr i8, ptr %p, i64 8
  br label %loop
loop:
  br i1 %c, label %reset, label %latch
reset:
  store i64 0, ptr %member, align 1
  br label %latch
latch:
  %old = load i64, ptr %bytes
  %new = add i64 %old, 1
  store i64 %new, ptr %bytes
  %more = icmp ult i64 %new, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @other_index(
; CHECK: loop:
; CHECK-NEXT: load i64, ptr %first
define void @other_index(ptr %p, i64 %k, i64 %n) {
  %first = getelementptr i64, ptr %p, i64 %k
  br label %loop
loop:
  %old = load i64, ptr %first
  %new = add i64 %old, 1
  store i64 %new, ptr %p
  %more = icmp ult i64 %new, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @never_changes(
; CHECK: %entry = load
; CHECK: loop:
define void @never_changes(ptr %table) {
  br label %loop
loop:
  %entry = load ptr, ptr %table, !invariant.load !{}
  call void %entry()
  br label %loop
}

; CHECK-LABEL: @given_away_later(
; CHECK: loop:
; CHECK-NOT: store
; CHECK: end:
; CHECK: store
define void @given_away_later(i64 %n) {
  %slot = alloca i64
  store i64 0, ptr %slot
  br label %loop
loop:
  call void (...) @use()
  %old = load i64, ptr %slot
  %new = add i64 %old, 1
  store i64 %new, ptr %slot
  %more = icmp ult i64 %new, %n
  br i1 %more, label %loop, label %end
end:
  call void (...) @use(ptr %slot)
  ret void
}

; CHECK-LABEL: @no_bounds(
; CHECK: %first_is_no_compare = and
; CHECK: %second_is_no_compare = and
; CHECK: %both_sides_move = and
define void @no_bounds(ptr %p, ptr %q, i32 %n) {
  br label %loop
loop:
  %i = load i32, ptr %p
  %j = load i32, ptr %q
  %odd = trunc i32 %j to i1
  %a = icmp ult i32 %i, %n
  %first_is_no_compare = and i1 %odd, %a
  %b = icmp ult i32 %i, %n
  %second_is_no_compare = and i1 %b, %odd
  %c1 = icmp ugt i32 %j, %i
  %c2 = icmp ult i32 %i, %n
  %both_sides_move = and i1 %c1, %c2
  call void (...) @use(i1 %first_is_no_compare, i1 %second_is_no_compare, i1 %both_sides_move)
  br label %loop
}

; The call may never return, and whoever has the address may look.
; CHECK-LABEL: @given_away_before(
; CHECK: loop:
; CHECK: store i64 %new
; CHECK: end:
define void @given_away_before(i64 %n) {
  %slot = alloca i64
  call void (...) @use(ptr %slot)
  br label %loop
loop:
  %old = load i64, ptr %slot
  %new = add i64 %old, 1
  store i64 %new, ptr %slot
  call void (...) @use() memory(none)
  %more = icmp ult i64 %new, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @scopes_do_not_order_threads(
; CHECK: loop:
; CHECK-NEXT: store atomic
; CHECK-NEXT: load i64
define void @scopes_do_not_order_threads(ptr dereferenceable(8) align 8 %p, ptr %flag) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %loop
loop:
  store atomic i64 1, ptr %flag seq_cst, align 8, !noalias !2
  %seen = load i64, ptr %p, !alias.scope !2
  call void (...) @use(i64 %seen) memory(none) nounwind willreturn
  br label %loop
}

declare void @llvm.experimental.noalias.scope.decl(metadata)
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
