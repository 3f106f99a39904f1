; To mend it, add 1 to a negative number first:
;   %sign = lshr i32 %x, 31
;   %rounded = add i32 %x, %sign
define i32 @halve(i32 %x) {
  %half = ashr i32 %x, 1
  ret i32 %half
}
