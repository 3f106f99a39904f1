; In older versions of LLVM, a caller's `writeonly` would forbid the loads that two passes add to a callee.
; RUN: miniopt -loop-interchange --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,GONE
; RUN: miniopt -loop-vectorize --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,GONE
; RUN: miniopt -loop-interchange --llvm-version=22 %s | %valid | FileCheck %s --check-prefixes=CHECK,KEPT
; RUN: miniopt -loop-rotate --llvm-version=16 %s | %valid | FileCheck %s --check-prefixes=CHECK,KEPT
declare void @outside(ptr)

; CHECK: define void @callee(ptr writeonly %p)
define void @callee(ptr writeonly %p) {
  ; CHECK: call void @outside(ptr writeonly %p)
  call void @outside(ptr writeonly %p)
  ret void
}

; GONE: define void @caller(ptr %p, ptr %f)
; KEPT: define void @caller(ptr writeonly %p, ptr %f)
define void @caller(ptr writeonly %p, ptr %f) {
  ; GONE: call void @callee(ptr nonnull %p)
  ; KEPT: call void @callee(ptr {{.*}}writeonly
  call void @callee(ptr nonnull writeonly %p)
  ; GONE: call void %f(ptr %p)
  call void %f(ptr writeonly %p)
  ; CHECK: call void @callee(ptr %p) [[ARGUMENTS:#[0-9]+]]
  call void @callee(ptr %p) memory(argmem: write)
  ret void
}

; GONE: attributes [[ARGUMENTS]] = { memory(argmem: readwrite) }
; KEPT: attributes [[ARGUMENTS]] = { memory(argmem: write) }
