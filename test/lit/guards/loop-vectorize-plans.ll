; RUN: miniopt -loop-vectorize %s | %valid | FileCheck %s
; RUN: miniopt -loop-vectorize --explain -disable-output %s 2>&1 | FileCheck %s --check-prefix=SAYS
target triple = "x86_64-linux-gnu"

; Two reads may overlap as they like.
; CHECK-LABEL: @two_reads(
; CHECK-NOT: {{ptrtoint|icmp .* ptr}}
; CHECK: store <4 x i32>
define void @two_reads(ptr noalias %p, ptr %q, ptr %r, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = getelementptr inbounds i32, ptr %q, i64 %i
  %second = getelementptr inbounds i32, ptr %r, i64 %i
  %x = load i32, ptr %first
  %y = load i32, ptr %second
  %value = add i32 %x, %y
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %value, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A counter that is cut down becomes a counter of its own.
; CHECK-LABEL: @narrow_counter(
; CHECK-NOT: x i64>
; CHECK: store <4 x i32>
define void @narrow_counter(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %value = trunc i64 %i to i32
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %value, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The check that the byte and the word share reaches to the end of the word.
; CHECK-LABEL: @two_sizes(
; CHECK: [[Q:%.*]] = ptrtoint ptr %q to i64
; CHECK-NEXT: [[END:%.*]] = add i64 [[Q]], 4
; CHECK: icmp ule i64 [[END]]
; CHECK: store <
define void @two_sizes(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %byte = load i8, ptr %q
  %word = load i32, ptr %q
  %wide = zext i8 %byte to i32
  %value = add i32 %word, %wide
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %value, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; SAYS: no fast-math flag allows another order{{.*}} in @exact_sum]
define void @exact_sum(ptr %p, float %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %total = fadd float %sum, %x
  %value = bitcast float %total to i32
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %value, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Without SSE there is no SSE2 either.
; CHECK-LABEL: @no_sse(
; CHECK-NOT: store <
define void @no_sse(ptr %p, i32 %value, i64 %n) "target-features"="-sse" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %value, ptr %to
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each plan is made with the loops as they were found, even after another loop has been rewritten.
; CHECK-LABEL: @squares_twice(
; CHECK: %i.square.vector = mul <4 x i32>
; CHECK: %j.square.vector = mul <4 x i32>
define void @squares_twice(ptr %p, i64 %n) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %i.to = getelementptr inbounds i32, ptr %p, i64 %i
  %i.low = trunc i64 %i to i32
  %i.square = mul i32 %i.low, %i.low
  store i32 %i.square, ptr %i.to
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %first, label %second
second:
  %j = phi i64 [ 0, %first ], [ %j.next, %second ]
  %j.to = getelementptr inbounds i32, ptr %p, i64 %j
  %j.low = trunc i64 %j to i32
  %j.square = mul i32 %j.low, %j.low
  store i32 %j.square, ptr %j.to
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %second, label %end
end:
  ret void
}
