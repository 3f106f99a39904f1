; The module has typed pointers, and names no target.
; RUN: miniopt -instsimplify %s | %valid14 | FileCheck %s

; A pointer may have 32 bits.
; CHECK-LABEL: define {{.*}}@throughPointer(
; CHECK: %r = ptrtoint i8* %p to i64
; CHECK-NEXT: ret i64 %r
define i64 @throughPointer(i64 %x) {
  %p = inttoptr i64 %x to i8*
  %r = ptrtoint i8* %p to i64
  ret i64 %r
}

; A cast would take its place.
; CHECK-LABEL: define {{.*}}@firstElement(
; CHECK: %r = getelementptr [2 x i32], [2 x i32]* %p, i64 0, i64 0
; CHECK-NEXT: ret i32* %r
define i32* @firstElement([2 x i32]* %p) {
  %r = getelementptr [2 x i32], [2 x i32]* %p, i64 0, i64 0
  ret i32* %r
}

; LLVM has no zero of this type.
; CHECK-LABEL: define {{.*}}@memberWithoutConstants(
; CHECK: ret x86_mmx %v
define x86_mmx @memberWithoutConstants() {
  %v = extractvalue {x86_mmx, i32} zeroinitializer, 0
  ret x86_mmx %v
}

; The addresses are equal, but the answer is a vector.
; CHECK-LABEL: define {{.*}}@vectorsOfOnePointer(
; CHECK: ret <1 x i1> %r
define <1 x i1> @vectorsOfOnePointer(i8* %p) {
  %a = bitcast i8* %p to <1 x i8*>
  %b = bitcast i8* %p to <1 x i8*>
  %r = icmp eq <1 x i8*> %a, %b
  ret <1 x i1> %r
}
