; A convention without a stack may have no register for a float or a wide integer.
; RUN: miniopt -argpromotion %s | %valid | FileCheck %s
target triple = "aarch64-unknown-linux-gnu"

; CHECK: @float(ptr %p)
define internal ghccc void @float(ptr %p) {
  %x = load double, ptr %p
  ret void
}

; CHECK: @wide(ptr %p)
define internal ghccc void @wide(ptr %p) {
  %x = load i128, ptr %p
  ret void
}

; CHECK: @words(i64 %p.0, ptr %q.0, i32 %n)
define internal ghccc void @words(ptr %p, ptr %q, i32 %n) {
  %x = load i64, ptr %p
  %y = load ptr, ptr %q
  ret void
}

; CHECK: @ordinary(double %p.0)
define internal void @ordinary(ptr %p) {
  %x = load double, ptr %p
  ret void
}

; CHECK: @rare(ptr %p)
define internal void @rare(ptr %p) {
  %x = load bfloat, ptr %p
  ret void
}
