; Twins that are not the first in their arms, and accesses that differ in their addresses.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@first = global i32 0
@second = global i32 0
declare void @a()
declare void @b()
declare i1 @test()
declare i32 @llvm.smax.i32(i32, i32)

; --- Hoisting

; CHECK-LABEL: @seventhInItsArm(
; CHECK-COUNT-2: mul i32
define i32 @seventhInItsArm(i1 %c, i32 %x) {
  br i1 %c, label %left, label %right
left:
  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()  call void @a()
  %l = mul i32 %x, %x
  ret i32 %l
right:
  %r = mul i32 %x, %x
  ret i32 %r
}

; The result would be poison, and so undefined behaviour, before a call that may end the program.
; CHECK-LABEL: @callWithPromise(
; CHECK-COUNT-2: call noundef
define i32 @callWithPromise(i1 %c, i32 %x) {
  br i1 %c, label %left, label %right
left:
  call void @a()
  %l = call noundef i32 @llvm.smax.i32(i32 %x, i32 1)
  ret i32 %l
right:
  call void @b()
  %r = call noundef i32 @llvm.smax.i32(i32 %x, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @volatileInOtherOrder(
; CHECK-COUNT-4: load volatile
define void @volatileInOtherOrder(i1 %c) {
  br i1 %c, label %left, label %right
left:
  %l1 = load volatile i32, ptr @first
  %l2 = load volatile i32, ptr @second
  ret void
right:
  %r2 = load volatile i32, ptr @second
  %r1 = load volatile i32, ptr @first
  ret void
}

; CHECK-LABEL: @notIntoHeader(
; CHECK-COUNT-2: mul i32
define i32 @notIntoHeader(i32 %x) {
entry:
  br label %header
header:
  %i = phi i32 [ %x, %entry ], [ %l, %body ]
  %c = call i1 @test()
  br i1 %c, label %body, label %exit
body:
  call void @a()
  %l = mul i32 %i, %i
  br label %header
exit:
  %r = mul i32 %i, %i
  ret i32 %r
}

; --- Sinking

; CHECK-LABEL: @onlyValuesDiffer(
; CHECK: select i1 %c, i32 1, i32 2
define void @onlyValuesDiffer(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %end
right:
  store i32 2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: @threeAddressSteps(
; CHECK-COUNT-2: store
define void @threeAddressSteps(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  %p1 = getelementptr i32, ptr %p, i64 1
  %p2 = getelementptr i32, ptr %p1, i64 1
  %p3 = getelementptr i32, ptr %p2, i64 1
  store i32 1, ptr %p3
  br label %end
right:
  store i32 1, ptr %q
  br label %end
end:
  ret void
}

; The first two are the arms of one branch, whichever way the edges are listed.
; CHECK-LABEL: @moreThanTwoSources(
; CHECK-COUNT-4: store
define void @moreThanTwoSources(i1 %c, i1 %d, i1 %e, ptr %p, ptr %q, ptr %r, ptr %s) {
  br i1 %c, label %upper, label %lower
upper:
  br i1 %d, label %one, label %two
lower:
  br i1 %e, label %three, label %four
one:
  store i32 1, ptr %p
  br label %end
two:
  store i32 1, ptr %q
  br label %end
three:
  store i32 1, ptr %r
  br label %end
four:
  store i32 1, ptr %s
  br label %end
end:
  ret void
}

; CHECK-LABEL: @armsWithTwoWaysIn(
; CHECK-COUNT-2: store
define void @armsWithTwoWaysIn(i32 %x, ptr %p, ptr %q) {
  switch i32 %x, label %other [ i32 0, label %left  i32 2, label %left  i32 4, label %right  i32 6, label %right ]
left:
  store i32 1, ptr %p
  br label %end
right:
  store i32 1, ptr %q
  br label %end
end:
  call void @a()
  ret void
other:
  ret void
}

; CHECK-LABEL: @armsOfTwoBranches(
; CHECK-COUNT-2: store
define void @armsOfTwoBranches(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %next
next:
  %d = call i1 @test()
  br i1 %d, label %right, label %other
left:
  store i32 1, ptr %p
  br label %end
right:
  store i32 1, ptr %q
  br label %end
end:
  call void @a()
  ret void
other:
  ret void
}

; CHECK-LABEL: @armsOfSwitch(
; CHECK-COUNT-2: store
define void @armsOfSwitch(i32 %x, ptr %p, ptr %q) {
  switch i32 %x, label %other [ i32 0, label %left  i32 4, label %right ]
left:
  store i32 1, ptr %p
  br label %end
right:
  store i32 1, ptr %q
  br label %end
end:
  call void @a()
  ret void
other:
  ret void
}

; CHECK-LABEL: @variables(
; CHECK-COUNT-2: store
define void @variables(i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr @first
  br label %end
right:
  store i32 1, ptr @second
  br label %end
end:
  ret void
}

; CHECK-LABEL: @errorParameter(
; CHECK-COUNT-2: store
define void @errorParameter(i1 %c, ptr swifterror %error, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store ptr null, ptr %error
  br label %end
right:
  store ptr null, ptr %q
  br label %end
end:
  ret void
}
