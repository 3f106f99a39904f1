define i32 @untouched() noinline optnone {
  %slot = alloca i32
  ret i32 0
}

define i32 @apart() noinline {
  ret i32 1
}

define i32 @caller() {
  %x = call i32 @apart()
  ret i32 %x
}
