; Fills an array of four, but goes round once too often.
; Change 'sle' to 'slt', and it prints 30.
declare void @putint(i32)

define i32 @main() {
entry:
  %items = alloca [4 x i32]
  br label %fill

fill:
  %i = phi i32 [ 0, %entry ], [ %next, %fill ]
  %place = getelementptr i32, ptr %items, i32 %i
  %item = mul i32 %i, 10
  store i32 %item, ptr %place
  %next = add i32 %i, 1
  %again = icmp sle i32 %next, 4
  br i1 %again, label %fill, label %done

done:
  %end = getelementptr i32, ptr %items, i32 3
  %last = load i32, ptr %end
  call void @putint(i32 %last)
  ret i32 0
}
