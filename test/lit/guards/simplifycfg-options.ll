; RUN: miniopt -passes='simplifycfg<no-switch-to-lookup;no-speculate-blocks;no-hoist-common-insts;no-sink-common-insts>' %s \
; RUN:   | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()

; CHECK-LABEL: define {{.*}}@noTable(
; CHECK: switch i32 %x
define i32 @noTable(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; CHECK-LABEL: define {{.*}}@noSelect(
; CHECK: br i1 %c
; CHECK: phi
define i32 @noSelect(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %v = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@noMergedCondition(
; CHECK: br i1 %c, label %second
; CHECK: second:
define void @noMergedCondition(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %second, label %end
second:
  br i1 %d, label %both, label %end
both:
  call void @a()
  ret void
end:
  ret void
}

; CHECK-LABEL: define {{.*}}@noHoisting(
; CHECK: br i1 %c, label %left, label %right
; CHECK: call void @c()
; CHECK: call void @c()
define void @noHoisting(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @c()
  call void @a()
  ret void
right:
  call void @c()
  call void @b()
  ret void
}

; CHECK-LABEL: define {{.*}}@noSinking(
; CHECK: call void @c()
; CHECK: call void @c()
; CHECK-NEXT: br label %end
define void @noSinking(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @a()
  call void @c()
  br label %end
right:
  call void @b()
  call void @c()
  br label %end
end:
  ret void
}
