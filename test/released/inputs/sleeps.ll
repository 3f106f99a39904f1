declare i32 @sleep(i32)

define i32 @main() {
  %left = call i32 @sleep(i32 5)
  ret i32 0
}
