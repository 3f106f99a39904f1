; x must stay in memory: y = getint(); x = y; twice(&x); putint(x + y);
declare i32 @getint()
declare void @putint(i32)

define void @twice(ptr %address) {
entry:
  %old = load i32, ptr %address
  %new = add i32 %old, %old
  store i32 %new, ptr %address
  ret void
}

define i32 @main() {
entry:
  %x = alloca i32
  %y = alloca i32
  %input = call i32 @getint()
  store i32 %input, ptr %y
  %copy = load i32, ptr %y
  store i32 %copy, ptr %x
  call void @twice(ptr %x)
  %left = load i32, ptr %x
  %right = load i32, ptr %y
  %result = add i32 %left, %right
  call void @putint(i32 %result)
  ret i32 0
}
