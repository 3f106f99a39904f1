; Compares and differences of addresses, and what is known not to be zero.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target datalayout = "e-i64:64-n8:16:32:64-ni:1"
!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}
declare void @use(...)

; CHECK-LABEL: @casts(
; CHECK-NEXT: icmp eq ptr %p, null
; CHECK-NEXT: icmp ult ptr %p, %q
; CHECK-NEXT: icmp ne i64 %n, 0
; CHECK-NEXT: @use({{.*}}, i64 8, i64 %n)
define void @casts(ptr %p, ptr %q, i64 %n) {
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %null = icmp eq i64 %a, 0
  %less = icmp ult i64 %a, %b
  %made = inttoptr i64 %n to ptr
  %some = icmp ne ptr %made, null
  %eight = ptrtoint ptr inttoptr (i64 8 to ptr) to i64
  %dangling = getelementptr i8, ptr null, i64 %n
  %number = ptrtoint ptr %dangling to i64
  call void (...) @use(i1 %null, i1 %less, i1 %some, i64 %eight, i64 %number)
  ret void
}

; CHECK-LABEL: @dangling(
; CHECK-NEXT: ret ptr inttoptr (i64 4 to ptr)
define ptr @dangling() {
  %p = inttoptr i64 4 to ptr
  ret ptr %p
}

; CHECK-LABEL: @casts_that_lose(
; CHECK: icmp eq i32 %low, 0
; CHECK: icmp eq i64 %unstable, 0
; CHECK: icmp eq ptr %cut, null
; CHECK: %back = inttoptr
define void @casts_that_lose(ptr nonnull %p, ptr addrspace(1) %moving, i128 %wide) {
  %low = ptrtoint ptr %p to i32
  %a = icmp eq i32 %low, 0
  %unstable = ptrtoint ptr addrspace(1) %moving to i64
  %b = icmp eq i64 %unstable, 0
  %cut = inttoptr i128 %wide to ptr
  %c = icmp eq ptr %cut, null
  %all = ptrtoint ptr %p to i64
  %back = inttoptr i64 %all to ptr
  call void (...) @use(i1 %a, i1 %b, i1 %c, ptr %back)
  ret void
}

; CHECK-LABEL: @never_zero(
; CHECK: @use(i1 true, i1 false, i1 false, i1 false, i1 false)
define void @never_zero(ptr nonnull %p, ptr dereferenceable(4) %r, i64 %i, i64 range(i64 1, 9) %n) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  %address = ptrtoint ptr %q to i64
  %a = icmp ne i64 %address, 0
  %b = icmp eq ptr %r, null
  %loaded = load ptr, ptr %r, !nonnull !{}
  %c = icmp eq ptr %loaded, null
  %d = icmp eq ptr inttoptr (i64 4 to ptr), null
  %sum = add nuw i64 %n, %i
  %e = icmp eq i64 %sum, 0
  call void (...) @use(i1 %a, i1 %b, i1 %c, i1 %d, i1 %e)
  ret void
}

; CHECK-LABEL: @may_be_zero(
; CHECK-COUNT-6: icmp
define void @may_be_zero(ptr nonnull %p, i64 %i, i64 range(i64 1, 9) %n, i1 %c) {
  %wrapped = getelementptr i32, ptr %p, i64 %i
  %a = icmp eq ptr %wrapped, null
  %sum = add nsw i64 %n, %i
  %b = icmp eq i64 %sum, 0
  %shifted = shl i64 %n, %i
  %d = icmp eq i64 %shifted, 0
  %lowered = lshr i64 %n, %i
  %e = icmp eq i64 %lowered, 0
  %product = mul nuw i64 %n, %i
  %f = icmp eq i64 %product, 0
  %either = select i1 %c, i64 %n, i64 %i
  %g = icmp eq i64 %either, 0
  call void (...) @use(i1 %a, i1 %b, i1 %d, i1 %e, i1 %f, i1 %g)
  ret void
}

; CHECK-LABEL: @object_at_null(
; CHECK: icmp eq ptr %r, null
; CHECK: icmp eq ptr %q, null
; CHECK: select
define void @object_at_null(ptr dereferenceable(4) %r, ptr nonnull %p, i64 %i) null_pointer_is_valid {
  %a = icmp eq ptr %r, null
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %b = icmp eq ptr %q, null
  %same = select i1 %a, ptr null, ptr %r
  call void (...) @use(i1 %b, ptr %same)
  ret void
}

; CHECK-LABEL: @option(
; CHECK-NEXT: %base = icmp eq ptr %p, null
; CHECK-NEXT: @use(ptr %p, i1 %c, i1 %base)
define void @option(ptr %p, ptr nonnull %some, i1 %c, i64 %i) {
  %none = icmp eq ptr %p, null
  %same = select i1 %none, ptr null, ptr %p
  %option = select i1 %c, ptr %some, ptr null
  %has = icmp ne ptr %option, null
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %base = icmp eq ptr %q, null
  call void (...) @use(ptr %same, i1 %has, i1 %base)
  ret void
}

; CHECK-LABEL: @running(
; CHECK: ret i1 false
define i1 @running(ptr nonnull %start, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  %null = icmp eq ptr %p, null
  ret i1 %null
}

; CHECK-LABEL: @length(
; CHECK-NEXT: ret i64 %n
define i64 @length(ptr %p, i64 %n) {
  %end = getelementptr inbounds [3 x i32], ptr %p, i64 %n
  %a = ptrtoint ptr %end to i64
  %b = ptrtoint ptr %p to i64
  %bytes = sub nuw i64 %a, %b
  %length = udiv exact i64 %bytes, 12
  ret i64 %length
}

; CHECK-LABEL: @distance(
; CHECK-NEXT: sub nsw i64 %i, %j
; CHECK-NEXT: ret
define i64 @distance(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr inbounds i32, ptr %p, i64 %i
  %y = getelementptr inbounds i32, ptr %p, i64 %j
  %a = ptrtoint ptr %x to i64
  %b = ptrtoint ptr %y to i64
  %bytes = sub i64 %a, %b
  %count = ashr exact i64 %bytes, 2
  ret i64 %count
}

; CHECK-LABEL: @distances_that_wrap(
; CHECK: = shl i64 %i, 2
; CHECK: = shl nsw i64 %i, 2
; CHECK: %mixed = sub i64 %b, %c
define void @distances_that_wrap(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr i32, ptr %p, i64 %i
  %y = getelementptr inbounds i32, ptr %p, i64 %i
  %z = getelementptr inbounds i16, ptr %p, i64 %j
  %start = ptrtoint ptr %p to i64
  %a = ptrtoint ptr %x to i64
  %b = ptrtoint ptr %y to i64
  %c = ptrtoint ptr %z to i64
  %any = sub nuw i64 %a, %start
  %backwards = sub i64 %b, %start
  %mixed = sub i64 %b, %c
  call void (...) @use(i64 %any, i64 %backwards, i64 %mixed)
  ret void
}

; CHECK-LABEL: @indices(
; CHECK-NEXT: icmp eq i64 %i, 0
; CHECK-NEXT: icmp slt i64 %i, %j
; CHECK-NEXT: icmp slt i64 %i, 2
define void @indices(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr inbounds i32, ptr %p, i64 %i
  %y = getelementptr inbounds i32, ptr %p, i64 %j
  %third = getelementptr inbounds i8, ptr %p, i64 8
  %a = icmp eq ptr %x, %p
  %b = icmp ult ptr %x, %y
  %c = icmp ugt ptr %third, %x
  call void (...) @use(i1 %a, i1 %b, i1 %c)
  ret void
}

; CHECK-LABEL: @not_indices(
; CHECK-COUNT-5: icmp {{[a-z]+}} ptr
define void @not_indices(ptr %p, i64 %i, i64 %j) {
  %wraps = getelementptr i32, ptr %p, i64 %i
  %byte = getelementptr i8, ptr %p, i64 %i
  %x = getelementptr inbounds i32, ptr %p, i64 %i
  %y = getelementptr inbounds i32, ptr %p, i64 %j
  %after = getelementptr inbounds i8, ptr %y, i64 4
  %odd = getelementptr inbounds i8, ptr %p, i64 6
  %a = icmp eq ptr %wraps, %p
  %b = icmp ult ptr %byte, %p
  %c = icmp slt ptr %x, %p
  %d = icmp eq ptr %x, %odd
  %e = icmp eq ptr %x, %after
  call void (...) @use(i1 %a, i1 %b, i1 %c, i1 %d, i1 %e)
  ret void
}

; The address is that of %q, but the object is still that of %p.
; CHECK-LABEL: @round_trip(
; CHECK: icmp eq ptr %q, %other
; CHECK: icmp eq ptr %short, %other
; CHECK: @use(ptr %end,
define void @round_trip(ptr %p, ptr %q, ptr %other) {
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %bytes = sub i64 %a, %b
  %count = ashr exact i64 %bytes, 2
  %end = getelementptr i32, ptr %p, i64 %count
  %c = icmp eq ptr %end, %other
  %short = getelementptr i16, ptr %p, i64 %count
  %d = icmp eq ptr %short, %other
  call void (...) @use(ptr %end, i1 %c, i1 %d)
  ret void
}

; CHECK-LABEL: @just_read(
; CHECK: %least = select i1 %less, i32
; CHECK: %other = load i32, ptr %unread
define void @just_read(ptr %p, ptr %q, ptr %r) {
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %less = icmp slt i32 %a, %b
  %chosen = select i1 %less, ptr %p, ptr %q
  %least = load i32, ptr %chosen
  %unread = select i1 %less, ptr %p, ptr %r
  %other = load i32, ptr %unread
  call void (...) @use(i32 %least, i32 %other)
  ret void
}

@fixed = global [10 x i8] zeroinitializer
@replaceable = weak global [10 x i8] zeroinitializer
; CHECK-LABEL: @sizes(
; CHECK: @use(i64 7, i64 %weak, i64 %moved)
define void @sizes(i64 %i) {
  %left = call i64 @llvm.objectsize.i64.p0(ptr getelementptr (i8, ptr @fixed, i64 3), i1 false, i1 true, i1 false)
  %weak = call i64 @llvm.objectsize.i64.p0(ptr @replaceable, i1 false, i1 true, i1 false)
  %p = getelementptr i8, ptr @fixed, i64 %i
  %moved = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  call void (...) @use(i64 %left, i64 %weak, i64 %moved)
  ret void
}

; As `std::clamp` chooses among references.
; CHECK-LABEL: @choice_of_choices(
; CHECK-NOT: select {{.*}} ptr
; CHECK-COUNT-2: select i1 {{.*}} i32
; CHECK-NEXT: ret
define i32 @choice_of_choices(i1 %low, i1 %high) {
  %a = alloca i32
  %b = alloca i32
  %c = alloca i32
  call void (...) @use(ptr %a, ptr %b, ptr %c)
  %inner = select i1 %low, ptr %a, ptr %b
  %outer = select i1 %high, ptr %c, ptr %inner
  %r = load i32, ptr %outer
  ret i32 %r
}

; CHECK-LABEL: @one_choice_may_trap(
; CHECK: load i32, ptr %outer
define i32 @one_choice_may_trap(i1 %low, i1 %high, ptr %unknown) {
  %a = alloca i32
  %c = alloca i32
  call void (...) @use(ptr %a, ptr %c)
  %inner = select i1 %low, ptr %a, ptr %unknown
  %outer = select i1 %high, ptr %c, ptr %inner
  %r = load i32, ptr %outer
  ret i32 %r
}
