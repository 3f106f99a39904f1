; LLVM accepts these calls only while it cannot see what their operands are.
; RUN: miniopt -O2 %s | %valid | FileCheck %s
; RUN: miniopt -O2 --verify-each %s | %valid | FileCheck %s
declare void @target()
declare void @takes(ptr inalloca(i32))

; CHECK-LABEL: @authenticated(
; CHECK: [[HIDDEN:%.*]] = select i1 true, ptr @target, ptr @target
; CHECK-NEXT: call void [[HIDDEN]]() {{.*}}"ptrauth"
; CHECK-NEXT: call void @target()
; CHECK-NEXT: call void %unknown()
define void @authenticated(ptr %unknown) {
  %slot = alloca ptr
  store ptr @target, ptr %slot
  %callee = load ptr, ptr %slot
  call void %callee() [ "ptrauth"(i32 0, i64 0) ]
  call void %callee()
  call void %unknown() [ "ptrauth"(i32 0, i64 0) ]
  ret void
}

; CHECK-LABEL: @plainSlot(
; CHECK: select i1 true, ptr %plain, ptr %plain
define void @plainSlot() {
  %plain = alloca i32
  %slot = alloca ptr
  store ptr %plain, ptr %slot
  %argument = load ptr, ptr %slot
  call void @takes(ptr inalloca(i32) %argument)
  ret void
}

; CHECK-LABEL: @accepted(
; CHECK: call void @takes(ptr inalloca(i32) %marked)
; CHECK: call void @takes(ptr inalloca(i32) %p)
; CHECK: call void @takes(ptr inalloca(i32) %either)
define void @accepted(i1 %c, ptr %p, ptr %q) {
  %marked = alloca inalloca i32
  call void @takes(ptr inalloca(i32) %marked)
  call void @takes(ptr inalloca(i32) %p)
  %either = select i1 %c, ptr %p, ptr %q
  call void @takes(ptr inalloca(i32) %either)
  ret void
}
