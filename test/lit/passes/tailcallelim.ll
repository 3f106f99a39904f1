; RUN: miniopt -tailcallelim %s | %valid | FileCheck %s

; CHECK-LABEL: @factorial
; CHECK: %accumulator = phi i32 [ 1, %entry ]
; CHECK-NOT: call
; CHECK: mul i32 %n.loop, %accumulator
define i32 @factorial(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %recurse
base:
  ret i32 1
recurse:
  %m = sub i32 %n, 1
  %r = call i32 @factorial(i32 %m)
  %p = mul nsw i32 %n, %r
  ret i32 %p
}

; CHECK-LABEL: define void @passesLocal
; CHECK: {{^}}  call void @passesLocal
define void @passesLocal(ptr %p) {
  %local = alloca i32
  call void @passesLocal(ptr %local)
  ret void
}
; CHECK-LABEL: define void @copies
; CHECK: {{^}}  call void @copies
define void @copies(ptr byval(i32) %p) {
  call void @copies(ptr byval(i32) %p)
  ret void
}
; CHECK-LABEL: define float @rounds
; CHECK: call float @rounds
define float @rounds(float %x) {
  %r = call float @rounds(float %x)
  %s = fadd float %r, %x
  ret float %s
}
; CHECK-LABEL: define void @storesAfter
; CHECK: call void @storesAfter
define void @storesAfter(ptr %p) {
  call void @storesAfter(ptr %p)
  store i32 0, ptr %p
  ret void
}
