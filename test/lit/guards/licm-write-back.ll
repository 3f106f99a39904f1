; Writing back an i32 of which one byte is poison spoils the other three.
; RUN: miniopt -licm %s | %valid | FileCheck %s
declare void @look(ptr captures(none))

; CHECK-LABEL: @one_byte(
; CHECK: write:
; CHECK-NEXT: store
define void @one_byte(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %read = load i8, ptr %slot, align 4
  ret void
}

; CHECK-LABEL: @by_a_call(
; CHECK: write:
; CHECK-NEXT: store
define void @by_a_call(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  call void @look(ptr %slot)
  ret void
}

; CHECK-LABEL: @load_astride(
; CHECK: write:
; CHECK-NEXT: store
define void @load_astride(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %p = getelementptr i8, ptr %slot, i32 %k
  %read = load i32, ptr %p, align 2
  ret void
}

; CHECK-LABEL: @store_astride(
; CHECK: write:
; CHECK-NEXT: store
define void @store_astride(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  %middle = getelementptr i8, ptr %slot, i32 2
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %middle, align 2
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %read = load i32, ptr %slot
  ret void
}

; CHECK-LABEL: @any_element(
; CHECK: end:
; CHECK-NEXT: store
define void @any_element(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %p = getelementptr i8, ptr %slot, i32 %k
  %read = load i32, ptr %p
  ret void
}

; CHECK-LABEL: @byte_elsewhere(
; CHECK: end:
; CHECK-NEXT: store
define void @byte_elsewhere(<8 x i8> %bytes, i1 %c, i32 %n, i32 %k) {
entry:
  %slot = alloca [2 x i32], align 8
  store <8 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %p = getelementptr i8, ptr %slot, i32 4
  %read = load i8, ptr %p
  ret void
}

; The address is stored after the loop, so the slot's users do not show who reads it.
; CHECK-LABEL: @through_a_copy_of_the_address(
; CHECK: write:
; CHECK-NEXT: store
define i8 @through_a_copy_of_the_address(<4 x i8> %bytes, i1 %c, i32 %n, ptr %place) {
entry:
  %slot = alloca i32, align 4
  store <4 x i8> %bytes, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i32 %i, ptr %slot
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  store ptr %slot, ptr %place
  %copy = load ptr, ptr %place
  %read = load i8, ptr %copy
  ret i8 %read
}
