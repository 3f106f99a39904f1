define i32 @read(i32* %p) {
  %x = load i32, i32* %p
  ret i32 %x
}
