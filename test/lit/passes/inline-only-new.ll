; RUN: miniopt -passes='inline<threshold=0>,gvn,globaldce,inline<only-new>' %s | %valid | FileCheck %s
; RUN: miniopt -O2 %s | %valid | FileCheck %s --check-prefix=LEVEL
@sink = global i32 0

define void @work(i32 %x) {
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  store volatile i32 %x, ptr @sink
  ret void
}

; CHECK-LABEL: @turnedDown
; CHECK-NEXT: call void @work(i32 1)
define void @turnedDown() {
  call void @work(i32 1)
  ret void
}

; CHECK-LABEL: @becomesDirect
; CHECK-NOT: call
; CHECK: store volatile i32 2
; LEVEL-LABEL: @becomesDirect
; LEVEL-NOT: call
; LEVEL: store volatile i32 2
define void @becomesDirect(ptr %table) {
  store ptr @work, ptr %table
  %callee = load ptr, ptr %table
  call void %callee(i32 2)
  ret void
}
