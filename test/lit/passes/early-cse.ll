; RUN: miniopt -cse %s | %valid | FileCheck %s
declare void @use(...)
declare i32 @reads(ptr) memory(read)

; CHECK-LABEL: @expressions
; CHECK-NEXT: %a = add i32 %x, %y
; CHECK-NEXT: %less = icmp slt
; CHECK-NEXT: %d = sub
; CHECK-NEXT: %e = sub
; CHECK-NEXT: @use(i32 %a, i1 %less)
define void @expressions(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  %b = add i32 %y, %x
  %less = icmp slt i32 %x, %y
  %greater = icmp sgt i32 %y, %x
  %d = sub i32 %x, %y
  %e = sub i32 %y, %x
  call void (...) @use(i32 %b, i1 %greater)
  ret void
}

; CHECK-LABEL: @scopes
; CHECK: %first = load i32, ptr %p, align 4{{$}}
; CHECK: then:
; CHECK-NEXT: %a = mul i32 %first, 3
; CHECK: else:
; CHECK-NEXT: %b = mul i32 %first, 3
; CHECK: merge:
; CHECK-NEXT: load
define void @scopes(i1 %c, ptr %p) {
  %first = load i32, ptr %p, align 4, !range !{i32 0, i32 9}
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %first, 3
  store i32 %a, ptr %p
  br label %merge
else:
  %again = load i32, ptr %p
  %b = mul i32 %again, 3
  br label %merge
merge:
  %last = load i32, ptr %p
  ret void
}

; CHECK-LABEL: @memory
; CHECK-NEXT: store i32 5
; CHECK-NEXT: %narrow = load i8
; CHECK-NEXT: %r = call
; CHECK-NEXT: store i32 6
; CHECK-NEXT: %b = load
; CHECK-NEXT: load volatile
; CHECK-NEXT: load volatile
; CHECK-NEXT: @use(i32 5, i32 %r)
define void @memory(ptr %p, ptr %q) {
  store i32 5, ptr %p
  %a = load i32, ptr %p
  %narrow = load i8, ptr %p
  %r = call i32 @reads(ptr %p)
  %s = call i32 @reads(ptr %p)
  store i32 6, ptr %q
  %b = load i32, ptr %p
  load volatile i32, ptr %p
  load volatile i32, ptr %p
  call void (...) @use(i32 %a, i32 %s)
  ret void
}
