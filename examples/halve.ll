; A classic mistake. Try: miniopt --prove examples/halve.ll
define i32 @src(i32 %x) {
  %r = sdiv i32 %x, 2
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = ashr i32 %x, 1
  ret i32 %r
}
