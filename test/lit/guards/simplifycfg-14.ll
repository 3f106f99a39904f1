; Up to LLVM 14 a constant may divide, here by zero if @weak is missing.
; RUN: miniopt -simplifycfg %s | %valid14 | FileCheck %s
@weak = extern_weak global i8
declare void @a()

; CHECK-LABEL: define {{.*}}@dividesIfTrue(
; CHECK: br i1 %c
; CHECK: phi
define i32 @dividesIfTrue(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ sdiv (i32 7, i32 ptrtoint (i8* @weak to i32)), %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@dividesIfFalse(
; CHECK: br i1 %c
; CHECK: phi
define i32 @dividesIfFalse(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi i32 [ 0, %then ], [ sdiv (i32 7, i32 ptrtoint (i8* @weak to i32)), %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@dividesInCondition(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @dividesInCondition(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 icmp eq (i32 sdiv (i32 7, i32 ptrtoint (i8* @weak to i32)), i32 3), label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; Only branch weights say that a branch is predictable.
; CHECK-LABEL: define {{.*}}@otherProfile(
; CHECK: %r = select i1 %c
define i32 @otherProfile(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !0
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

!0 = !{!"something_else", i32 2000, i32 1}
