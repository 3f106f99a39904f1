; RUN: miniopt -indvars -loop-reduce -loop-unroll -licm %s | %valid14 | FileCheck %s
; A constant may divide by zero. Each loop here may end in its first call, before it gets to that constant.
target triple = "x86_64-pc-linux-gnu"
@weak = extern_weak global i32
declare i1 @use(...)
declare void @llvm.lifetime.end.p0i8(i64, i8*)

; In the number of rounds.
; CHECK-LABEL: @bound(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @bound(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, sdiv (i32 100, i32 ptrtoint (i32* @weak to i32))
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; In the step of a running sum.
; CHECK-LABEL: @step(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @step(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %product = mul i32 %i, sdiv (i32 100, i32 ptrtoint (i32* @weak to i32))
  call i1 (...) @use(i32 %product)
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  ret i32 0
}

; In the start of one, whose formula does without it.
; CHECK-LABEL: @cancelled(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @cancelled(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %zero = mul i32 sdiv (i32 100, i32 ptrtoint (i32* @weak to i32)), 0
  %sum = add i32 %i, %zero
  %product = mul i32 %sum, %n
  call i1 (...) @use(i32 %product)
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  ret i32 0
}

; In a final value.
; CHECK-LABEL: @final_value(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @final_value(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %sum = add i32 %i, sdiv (i32 100, i32 ptrtoint (i32* @weak to i32))
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %sum
}

; In an index.
; CHECK-LABEL: @widened_index(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @widened_index(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %sum = add nsw i32 %i, sdiv (i32 100, i32 ptrtoint (i32* @weak to i32))
  %at = getelementptr i8, i8* null, i32 %sum
  call i1 (...) @use(i8* %at)
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  ret i32 0
}

; In a test of a counter that is widened.
; CHECK-LABEL: @widened_test(
; CHECK-NOT: sdiv
; CHECK: loop:
define i32 @widened_test(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i1 (...) @use()
  %next = add nsw i32 %i, 1
  %wide = sext i32 %i to i64
  call i1 (...) @use(i64 %wide)
  %more = icmp slt i32 %next, sdiv (i32 100, i32 ptrtoint (i32* @weak to i32))
  br i1 %more, label %loop, label %end
end:
  ret i32 0
}

; The marker is two steps away from the slot, which is dead all the same.
; CHECK-LABEL: @marker_on_element(
; CHECK: write:
; CHECK-NEXT: store
define void @marker_on_element() {
entry:
  %slot = alloca [1 x i32]
  %element = getelementptr [1 x i32], [1 x i32]* %slot, i32 0, i32 0
  %bytes = bitcast i32* %element to i8*
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %bytes)
  br label %loop
loop:
  %writes = call i1 (...) @use()
  br i1 %writes, label %write, label %latch
write:
  store i32 5, i32* %element
  br label %latch
latch:
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The search for a marker ends, though a pointer goes round, and finds none.
; CHECK-LABEL: @pointer_goes_round(
; CHECK: end:
; CHECK-NEXT: store i32 %{{.*}}, i32* %slot
define void @pointer_goes_round() {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %cursor = phi i32* [ %slot, %entry ], [ %cursor, %latch ]
  %writes = call i1 (...) @use()
  br i1 %writes, label %write, label %latch
write:
  store i32 5, i32* %slot
  br label %latch
latch:
  %more = call i1 (...) @use()
  br i1 %more, label %loop, label %end
end:
  store i32 6, i32* %cursor
  ret void
}
