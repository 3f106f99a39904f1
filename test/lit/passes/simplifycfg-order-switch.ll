; A switch on a three-way comparison.
; RUN: miniopt -passes=simplifycfg %s | %valid | FileCheck %s
; RUN: miniopt '-passes=simplifycfg<no-switch-to-lookup>' %s | FileCheck %s --check-prefix=EARLY
; EARLY-NOT: icmp
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare i8 @llvm.ucmp.i8.i32(i32, i32)
declare i8 @order(i32, i32)
declare void @below()
declare void @same()
declare void @above(i8)
declare i256 @llvm.scmp.i256.i32(i32, i32)

; The test that continues the search comes first.
; CHECK-LABEL: @search(
; CHECK: %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; CHECK: [[GREATER:%.*]] = icmp ugt i32 %key, %item
; CHECK-NEXT: br i1 [[GREATER]], label %loop, label %loop.rest
; CHECK: [[EQUAL:%.*]] = icmp eq i32 %key, %item
; CHECK-NEXT: br i1 [[EQUAL]], label %found, label %end
; CHECK: phi i64 {{.*}}[ -1, %loop.rest ]
define i64 @search(ptr %items, i32 %key) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %items, i64 %i
  %item = load i32, ptr %at
  %next = add i64 %i, 1
  %order = call i8 @llvm.ucmp.i8.i32(i32 %key, i32 %item)
  switch i8 %order, label %never [ i8 -1, label %end  i8 0, label %found  i8 1, label %loop ]
never:
  unreachable
found:
  call void @same()
  br label %end
end:
  %r = phi i64 [ -1, %loop ], [ %i, %found ]
  ret i64 %r
}

; CHECK-LABEL: @signed_with_default(
; CHECK-NEXT: [[LESS:%.*]] = icmp slt i32 %a, %b
; CHECK-NEXT: br i1 [[LESS]], label %less, label
; CHECK: [[EQUAL:%.*]] = icmp eq i32 %a, %b
; CHECK-NEXT: br i1 [[EQUAL]], label %equal, label %greater
define void @signed_with_default(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 0, label %equal ]
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 0)
  ret void
}

; CHECK-LABEL: @other_call(
; CHECK: switch
define void @other_call(i32 %a, i32 %b) {
  %order = call i8 @order(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 0, label %equal ]
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 0)
  ret void
}

; CHECK-LABEL: @other_use(
; CHECK: switch
define void @other_use(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 0, label %equal ]
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 %order)
  ret void
}

; CHECK-LABEL: @weights(
; CHECK: switch
define void @weights(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 0, label %equal ], !prof !0
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 0)
  ret void
}

; CHECK-LABEL: @pragmas(
; CHECK: switch
define void @pragmas(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 0, label %equal ], !llvm.loop !1
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 0)
  ret void
}

; CHECK-LABEL: @two_places(
; CHECK: switch
define void @two_places(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %greater [ i8 -1, label %less  i8 5, label %equal ]
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  call void @above(i8 0)
  ret void
}

; CHECK-LABEL: @less_like_equal(
; CHECK: switch
define void @less_like_equal(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %not_greater [ i8 1, label %greater  i8 5, label %never ]
not_greater:
  call void @below()
  ret void
greater:
  call void @same()
  ret void
never:
  ret void
}

; CHECK-LABEL: @less_like_greater(
; CHECK: switch
define void @less_like_greater(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  switch i8 %order, label %unequal [ i8 0, label %equal  i8 5, label %never ]
unequal:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
never:
  ret void
}

; CHECK-LABEL: @too_wide_to_fold(
; CHECK: switch
define void @too_wide_to_fold(i32 %a, i32 %b) {
  %order = call i256 @llvm.scmp.i256.i32(i32 %a, i32 %b)
  switch i256 %order, label %less [ i256 0, label %equal  i256 1, label %greater ]
less:
  call void @below()
  ret void
equal:
  call void @same()
  ret void
greater:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2, i32 3}
!1 = distinct !{!1}
