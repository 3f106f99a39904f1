; x = a + b; y = a * b; while (y > a + b) { a = a + 1; x = a + b; } return x;
define i32 @f(i32 %first, i32 %second) {
entry:
  %a = alloca i32
  %b = alloca i32
  %x = alloca i32
  %y = alloca i32
  store i32 %first, ptr %a
  store i32 %second, ptr %b
  %a1 = load i32, ptr %a
  %b1 = load i32, ptr %b
  %sum1 = add i32 %a1, %b1
  store i32 %sum1, ptr %x
  %product = mul i32 %a1, %b1
  store i32 %product, ptr %y
  br label %test
test:
  %a2 = load i32, ptr %a
  %b2 = load i32, ptr %b
  %sum2 = add i32 %a2, %b2
  %y2 = load i32, ptr %y
  %more = icmp sgt i32 %y2, %sum2
  br i1 %more, label %body, label %done
body:
  %a3 = load i32, ptr %a
  %next = add i32 %a3, 1
  store i32 %next, ptr %a
  %a4 = load i32, ptr %a
  %b4 = load i32, ptr %b
  %sum3 = add i32 %a4, %b4
  store i32 %sum3, ptr %x
  br label %test
done:
  %result = load i32, ptr %x
  ret i32 %result
}
