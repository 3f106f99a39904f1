; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s
declare void @use(...)

; CHECK-LABEL: @ranges
; CHECK: positive:
; CHECK-NEXT: udiv i32 %x, 2
; CHECK-NEXT: @use(i32 %half, i1 false)
; CHECK: other:
; CHECK-NEXT: sdiv i32 %x, 2
; CHECK-NEXT: icmp eq i32 %x, 0
define void @ranges(i32 %x) {
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %positive, label %other
positive:
  %half = sdiv i32 %x, 2
  %zero = icmp eq i32 %x, 0
  call void (...) @use(i32 %half, i1 %zero)
  ret void
other:
  %half2 = sdiv i32 %x, 2
  %zero2 = icmp eq i32 %x, 0
  ret void
}

; CHECK-LABEL: @pointers
; CHECK: @use(i1 false, ptr %q)
define void @pointers(ptr %p, ptr %q) {
  store i32 0, ptr %p
  %same = icmp eq ptr %p, %q
  br i1 %same, label %equal, label %end
equal:
  %null = icmp eq ptr %p, null
  call void (...) @use(i1 %null, ptr %q)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @mayWrap
; CHECK: srem i32 %i, 8
define void @mayWrap() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = srem i32 %i, 8
  %next = add i32 %i, 1
  br label %loop
}
