; A frontend that allocates where a variable is declared, and leaves code after a return.
declare void @putint(i32)

define i32 @main() {
  %total = alloca i32
  store i32 0, i32* %total
  br label %loop
loop:
  %step = alloca i32
  %1 = load i32, i32* %total
  %2 = add i32 %1, 1
  store i32 %2, i32* %step
  %3 = load i32, i32* %step
  %4 = add i32 %1, %3
  store i32 %4, i32* %total
  %5 = icmp slt i32 %4, 100
  br i1 %5, label %loop, label %done
done:
  call void @putint(i32 %4)
  ret i32 %3
  store i32 0, i32* %total
  br label %loop
}
