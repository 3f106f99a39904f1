declare void @putint(i32)

define i32 @less(i32 %x) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  %unused = mul i32 %x, %x
  %result = sub i32 %value, 1
  ret i32 %result
}

define void @escapes(ptr %out) {
entry:
  %kept = alloca i32
  store ptr %kept, ptr %out
  ret void
}

define i32 @main() {
entry:
  %result = call i32 @less(i32 43)
  call void @putint(i32 %result)
  ret i32 7
}
