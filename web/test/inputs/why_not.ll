; After inlining, five loops come from the same lines, and none can have its load hoisted.
define internal void @fill(ptr %to, ptr %from, i32 %n) {
entry:
  br label %for.body
for.body:
  %i = phi i32 [ 0, %entry ], [ %next, %for.body ]
  %value = load i32, ptr %from
  %slot = getelementptr i32, ptr %to, i32 %i
  store i32 %value, ptr %slot
  call void @observe()
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %for.body, label %done
done:
  ret void
}

declare void @observe()

define void @main(ptr %a, ptr %b, i32 %n) {
  call void @fill(ptr %a, ptr %b, i32 %n)
  call void @fill(ptr %b, ptr %a, i32 %n)
  call void @fill(ptr %a, ptr %a, i32 %n)
  call void @fill(ptr %b, ptr %b, i32 %n)
  call void @fill(ptr %a, ptr %b, i32 %n)
  ret void
}
