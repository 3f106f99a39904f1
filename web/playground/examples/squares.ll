; Reads n, and prints 0*0 + 1*1 + ... + (n-1)*(n-1).
; Change anything: the result follows as you type.
declare i32 @getint()
declare void @putint(i32)

define internal i32 @square(i32 %x) {
entry:
  %product = mul i32 %x, %x
  ret i32 %product
}

define i32 @main() {
entry:
  %i = alloca i32
  %sum = alloca i32
  %n = call i32 @getint()
  store i32 0, ptr %i
  store i32 0, ptr %sum
  br label %test

test:
  %count = load i32, ptr %i
  %more = icmp slt i32 %count, %n
  br i1 %more, label %body, label %done

body:
  %item = load i32, ptr %i
  %term = call i32 @square(i32 %item)
  %old = load i32, ptr %sum
  %new = add i32 %old, %term
  store i32 %new, ptr %sum
  %next = add i32 %item, 1
  store i32 %next, ptr %i
  br label %test

done:
  %total = load i32, ptr %sum
  call void @putint(i32 %total)
  ret i32 0
}
