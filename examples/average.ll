; Reads a count and that many numbers, and prints their average.
@items = global [4 x i32] zeroinitializer
@total = global i32 0

declare i32 @getarray(ptr)
declare void @putint(i32)

define i32 @average(ptr %items, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %p = getelementptr i32, ptr %items, i32 %i
  %item = load i32, ptr %p
  %more = add i32 %sum, %item
  store i32 %more, ptr @total
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %mean = sdiv i32 %more, %count
  ret i32 %mean
}

define i32 @main() {
  %count = call i32 @getarray(ptr @items)
  %mean = call i32 @average(ptr @items, i32 %count)
  call void @putint(i32 %mean)
  ret i32 0
}
