; A vector is no base of an address: it has no index width of its own.
; RUN: miniopt -gvn %s | %valid | %keeps %s
target datalayout = "e-p1:16:16"

define i32 @far(<1 x ptr> %vector) {
  %p = bitcast <1 x ptr> %vector to ptr
  %q = getelementptr i8, ptr %p, i64 65536
  store i32 1, ptr %p
  %kept = load i32, ptr %q
  ret i32 %kept
}
