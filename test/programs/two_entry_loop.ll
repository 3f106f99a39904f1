; A cycle with two ways in, which is no natural loop.
declare i32 @getint()

define i32 @main() {
entry:
  %x = alloca i32
  %n = call i32 @getint()
  store i32 %n, i32* %x
  %odd = trunc i32 %n to i1
  br i1 %odd, label %triple, label %reduce
triple:
  %a = load i32, i32* %x
  %b = mul i32 %a, 3
  store i32 %b, i32* %x
  br label %reduce
reduce:
  %c = load i32, i32* %x
  %d = sub i32 %c, 2
  store i32 %d, i32* %x
  %small = icmp slt i32 %d, 80
  br i1 %small, label %triple, label %done
done:
  %result = load i32, i32* %x
  ret i32 %result
}
