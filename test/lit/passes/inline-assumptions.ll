; The promises of a `noundef` argument or result outlive the call.
; RUN: miniopt -passes=inline -verify-each %s | %valid | FileCheck %s
; RUN: miniopt -passes=inline,correlated-propagation %s | FileCheck %s --check-prefix=USED

define void @takes(ptr noundef dereferenceable(4) %p, i32 noundef range(i32 -2, 10) %x) {
  ret void
}
define void @takes_any(ptr nonnull %p, i32 range(i32 0, 10) %x) {
  ret void
}
define noundef range(i32 0, 10) i32 @gives(i32 %x) {
  ret i32 %x
}

; CHECK-LABEL: define void @loaded(
; CHECK-NEXT: load ptr, {{.*}}!nonnull
; CHECK-NEXT: load i32, {{.*}}!range !{i32 -2, i32 10}
define void @loaded(ptr %a, ptr %b) {
  %p = load ptr, ptr %a
  %x = load i32, ptr %b
  call void @takes(ptr %p, i32 %x)
  ret void
}

; USED-LABEL: define i1 @tested(
; USED: or i1 false, false
define i1 @tested(ptr %p, i32 %x) {
  call void @takes(ptr %p, i32 %x)
  %null = icmp eq ptr %p, null
  %large = icmp sgt i32 %x, 20
  %either = or i1 %null, %large
  ret i1 %either
}

; USED-LABEL: define i1 @result(
; USED: ret i1 true
define i1 @result(i32 %x) {
  %y = call i32 @gives(i32 %x)
  %small = icmp ult i32 %y, 10
  ret i1 %small
}

; CHECK-LABEL: define i1 @undecided(
; CHECK-NOT: assume
; CHECK: ret i1
define i1 @undecided(ptr %p, i32 %x) {
  call void @takes(ptr %p, i32 %x)
  %large = icmp sgt i32 %x, 5
  ret i1 %large
}

; CHECK-LABEL: define i1 @only_poison(
; CHECK-NOT: assume
; CHECK: ret i1
define i1 @only_poison(ptr %p, i32 %x) {
  call void @takes_any(ptr %p, i32 %x)
  %null = icmp eq ptr %p, null
  ret i1 %null
}

; CHECK-LABEL: define i1 @null_is_valid(
; CHECK-NOT: assume
; CHECK: ret i1
define i1 @null_is_valid(ptr %p, i32 %x) null_pointer_is_valid {
  call void @takes(ptr %p, i32 %x) alwaysinline
  %null = icmp eq ptr %p, null
  ret i1 %null
}
