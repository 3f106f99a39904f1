; On 32-bit ARM, floats stay scalar even when only --vector-bits says that there are vectors.
; RUN: miniopt --vector-bits=128 -slp-vectorizer -mtriple=armv8a-linux-gnueabihf %s | not grep 'x float>'
; RUN: miniopt --vector-bits=128 -slp-vectorizer -mtriple=thumbv8a-linux-gnueabihf %s | not grep 'x float>'
; RUN: miniopt --vector-bits=128 -slp-vectorizer -mtriple=arm64-apple-macosx %s | grep 'fadd <2 x float>'
; RUN: miniopt --vector-bits=128 -slp-vectorizer -mtriple=riscv64-linux-gnu %s | grep 'fadd <2 x float>'
define void @twice(ptr %p) {
  %p1 = getelementptr float, ptr %p, i32 1
  %x0 = load float, ptr %p
  %x1 = load float, ptr %p1
  %y0 = fadd float %x0, %x0
  %y1 = fadd float %x1, %x1
  store float %y0, ptr %p
  store float %y1, ptr %p1
  ret void
}
