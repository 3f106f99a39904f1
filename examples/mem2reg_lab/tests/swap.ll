; Two phis that read each other: a = 1; b = 2; do { t = a; a = b; b = t; } while (getint()); putint(a);
declare i32 @getint()
declare void @putint(i32)

define i32 @main() {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  br label %body
body:
  %first = load i32, ptr %a
  %second = load i32, ptr %b
  store i32 %second, ptr %a
  store i32 %first, ptr %b
  %input = call i32 @getint()
  %again = icmp ne i32 %input, 0
  br i1 %again, label %body, label %done
done:
  %result = load i32, ptr %a
  call void @putint(i32 %result)
  ret i32 0
}
