; RUN: miniopt -dse %s | %valid | FileCheck %s
declare void @mayThrow() memory(none) willreturn
declare void @read(ptr)

; CHECK-LABEL: @dead
; CHECK-NOT: store i32 1
; CHECK: store i32 2, ptr %p
; CHECK-NOT: store
; CHECK: ret void
define void @dead(ptr %p) {
  %local = alloca i32
  call void @read(ptr %local)
  store i32 1, ptr %p
  store i32 2, ptr %p
  store i32 3, ptr %local
  ret void
}

; CHECK-LABEL: @alive
; CHECK-COUNT-7: store
define void @alive(ptr %p, ptr %q, i1 %c) {
  store i32 1, ptr %p
  %mayRead = load i32, ptr %q
  store i32 2, ptr %p
  call void @mayThrow()
  store i32 3, ptr %p
  store i16 4, ptr %p
  store volatile i32 5, ptr %q
  store i32 6, ptr %q
  br i1 %c, label %onePath, label %end
onePath:
  store i32 7, ptr %q
  br label %end
end:
  ret void
}
