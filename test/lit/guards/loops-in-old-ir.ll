; RUN: miniopt -loop-idiom -indvars -licm %s | %valid14 | FileCheck %s
; RUN: miniopt --llvm-version=9 -loop-unroll -simple-loop-unswitch %s | %valid14 | not grep freeze
; RUN: miniopt -loop-rotate %s | %valid14 | FileCheck %s --check-prefix=ROTATE
; Typed IR that names no target, for an LLVM that may be too old for `freeze`.
declare void @use(...)
declare void @llvm.lifetime.end.p0i8(i64, i8*)

; Neither the size of a memset nor a wider counter has a known type.
; CHECK-LABEL: @width_not_known(
; CHECK: %i = phi i32
; CHECK: store i32 0
define void @width_not_known(i32* %p, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, i32* %p, i32 %i
  store i32 0, i32* %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %m
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The marker is handed a cast of the slot.
; CHECK-LABEL: @dead_slot(
; CHECK-NOT: load
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @dead_slot(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %bytes)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 1, i32* %slot
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The call may end the program before the test.
; CHECK-LABEL: @count_may_be_poison(
define void @count_may_be_poison(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void (...) @use()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; The marker would be handed a phi, and no longer be seen to belong to the slot.
; ROTATE-LABEL: @marked_element(
; ROTATE: entry:
; ROTATE-NOT: br i1
; ROTATE: loop:
define void @marked_element(i1 %c) {
entry:
  %slot = alloca [4 x i8]
  br label %loop
loop:
  %bytes = getelementptr [4 x i8], [4 x i8]* %slot, i32 0, i32 0
  br i1 %c, label %body, label %end
body:
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %bytes)
  br label %loop
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 2}}
