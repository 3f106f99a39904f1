; x = getint(); x = x * x; putint(x + 1);
declare i32 @getint()
declare void @putint(i32)

define i32 @main() {
entry:
  %x = alloca i32
  %input = call i32 @getint()
  store i32 %input, ptr %x
  %left = load i32, ptr %x
  %right = load i32, ptr %x
  %square = mul i32 %left, %right
  store i32 %square, ptr %x
  %last = load i32, ptr %x
  %result = add i32 %last, 1
  call void @putint(i32 %result)
  ret i32 0
}
