; RUN: miniopt -memcpyopt %s | %valid | FileCheck %s
; A memset uses the address of the first store, which `inrange` may forbid to reach the others.
target triple = "x86_64-linux-gnu"
@g = global [16 x i64] zeroinitializer

; CHECK-LABEL: @marked(
; CHECK-NEXT: store i64 0, ptr getelementptr inrange
define void @marked() {
  store i64 0, ptr getelementptr inrange(0, 8) (i8, ptr @g, i64 8)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 16)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 24)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 32)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 40)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 48)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 56)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 64)
  ret void
}

; CHECK-LABEL: @unmarked(
; CHECK: call void @llvm.memset
define void @unmarked() {
  store i64 0, ptr getelementptr (i8, ptr @g, i64 8)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 16)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 24)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 32)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 40)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 48)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 56)
  store i64 0, ptr getelementptr (i8, ptr @g, i64 64)
  ret void
}
