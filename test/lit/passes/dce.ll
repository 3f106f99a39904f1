; RUN: miniopt -dce %s | %valid | FileCheck %s
declare i32 @pure(i32) memory(none) nounwind willreturn
declare i32 @mayLoop() memory(none) nounwind
declare i32 @mayThrow() memory(none) willreturn
declare i32 @unknown()

; CHECK-LABEL: @chain
; CHECK-NEXT: ret void
define void @chain(i32 %x) {
  %slot = alloca i32
  %a = load i32, ptr %slot
  %b = sdiv i32 %a, %x
  %c = mul i32 %b, %b
  %d = call i32 @pure(i32 %c)
  ret void
}

; CHECK-LABEL: @effects
; CHECK-NEXT: load volatile
; CHECK-NEXT: load atomic
; CHECK-NEXT: atomicrmw
; CHECK-NEXT: store
; CHECK-NEXT: @mayLoop
; CHECK-NEXT: @mayThrow
; CHECK-NEXT: @unknown
; CHECK-NEXT: asm sideeffect
define void @effects(ptr %p) {
  load volatile i32, ptr %p
  load atomic i32, ptr %p acquire, align 4
  atomicrmw add ptr %p, i32 1 monotonic
  store i32 0, ptr %p
  call i32 @mayLoop()
  call i32 @mayThrow()
  call i32 @unknown()
  call i32 asm sideeffect "", "=r"() memory(none) nounwind willreturn
  ret void
}
