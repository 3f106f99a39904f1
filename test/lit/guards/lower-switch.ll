; RUN: miniopt -lower-switch %s | %valid | FileCheck %s

; Three cases are tested one by one.
; CHECK-LABEL: define {{.*}}@few(
; CHECK-NOT: slt
; CHECK: icmp eq i32 %x, 7
define void @few(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 7, label %in  i32 -2, label %in  i32 5, label %in ]
in:
  ret void
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@many(
; CHECK: icmp slt i32 %x, 5
define void @many(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 7, label %in  i32 -2, label %in  i32 5, label %in  i32 1, label %in ]
in:
  ret void
out:
  ret void
}

; Integers beyond 128 bits are not sorted.
; CHECK-LABEL: define {{.*}}@wide(
; CHECK-NOT: slt
; CHECK: icmp eq i256 %x, 1
define void @wide(i256 %x) {
entry:
  switch i256 %x, label %out [ i256 7, label %in  i256 -2, label %in  i256 5, label %in  i256 1, label %in ]
in:
  ret void
out:
  ret void
}
