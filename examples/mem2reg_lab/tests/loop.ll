; sum = 0; do { x = getint(); sum = sum + x; } while (x != 0); putint(sum);
declare i32 @getint()
declare void @putint(i32)

define i32 @main() {
entry:
  %sum = alloca i32
  %x = alloca i32
  store i32 0, ptr %sum
  br label %body
body:
  %input = call i32 @getint()
  store i32 %input, ptr %x
  %old = load i32, ptr %sum
  %item = load i32, ptr %x
  %new = add i32 %old, %item
  store i32 %new, ptr %sum
  %tested = load i32, ptr %x
  %again = icmp ne i32 %tested, 0
  br i1 %again, label %body, label %done
done:
  %result = load i32, ptr %sum
  call void @putint(i32 %result)
  ret i32 0
}
