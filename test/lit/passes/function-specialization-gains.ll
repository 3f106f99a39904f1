; RUN: miniopt -function-specialization -verify-each %s | %valid | FileCheck %s
; RUN: miniopt -function-specialization --explain %s -o %t 2>&1 | FileCheck %s --check-prefix=WHY
; WHY-DAG: @sort.specialized, a copy for this call's constants: argument 2 is handed down through a whole recursion
; WHY-DAG: @move.specialized, a copy for this call's constants: argument 3 is the length of a copy or a comparison
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i1 @visit(ptr, i32, i32)

; Of the integers, %up is flipped, %depth grows, and %idle is only passed on.
define void @sort(ptr %p, i32 %up, i32 %depth, i32 %idle) {
  %more = call i1 @visit(ptr %p, i32 %up, i32 %depth)
  br i1 %more, label %split, label %end
split:
  %zero = icmp eq i32 %up, 0
  %down = zext i1 %zero to i32
  %deeper = add i32 %depth, 1
  call void @sort(ptr %p, i32 %up, i32 %deeper, i32 %idle)
  call void @sort(ptr %p, i32 %down, i32 %depth, i32 %idle)
  br label %end
end:
  ret void
}

; This recursion can become a loop, and two copies that call each other cannot.
define void @alternate(ptr %p, i32 %up) {
  %more = call i1 @visit(ptr %p, i32 %up, i32 0)
  br i1 %more, label %again, label %end
again:
  %down = xor i32 %up, 1
  call void @alternate(ptr %p, i32 %down)
  br label %end
end:
  ret void
}

define void @move(ptr %to, ptr %from, i64 %size) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: define void @calls(
; CHECK-NEXT: call void @sort.specialized(ptr %p, i32 1,
; CHECK-NEXT: call void @sort(ptr %p, i32 %x, i32 0, i32 7)
; CHECK-NEXT: call void @alternate(
; CHECK-NEXT: call void @move.specialized(ptr %p, ptr %q, i64 8)
; CHECK-NEXT: call void @move(ptr %p, ptr %q, i64 800)
define void @calls(ptr %p, ptr %q, i32 %x) {
  call void @sort(ptr %p, i32 1, i32 %x, i32 %x)
  call void @sort(ptr %p, i32 %x, i32 0, i32 7)
  call void @alternate(ptr %p, i32 1)
  call void @move(ptr %p, ptr %q, i64 8)
  call void @move(ptr %p, ptr %q, i64 800)
  ret void
}

; CHECK-LABEL: define internal void @sort.specialized(
; CHECK: call void @sort.specialized(
; CHECK-NEXT: call void @sort.specialized.2(
