define i32 @main() {
  %x = alloca i32
  store i32 42, ptr %x
  %v = load i32, ptr %x
  ret i32 %v
}
