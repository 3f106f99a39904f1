define i32 @scale(i32 %x) {
  %unused = add i32 %x, 1
  %also = mul i32 %unused, 3
  %a = mul i32 %x, 8
  %b = mul i32 %a, 6
  ret i32 %b
}

define i32 @main() {
  %r = call i32 @scale(i32 2)
  ret i32 %r
}
