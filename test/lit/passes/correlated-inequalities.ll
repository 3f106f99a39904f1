; Compares that follow from other compares, from how their operands are computed, or from promises.
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s
declare void @llvm.assume(i1)
declare void @use(...)
declare i1 @more()
declare range(i8 0, 3) i8 @small()

; CHECK-LABEL: @chain(
; CHECK: ret i1 true
define i1 @chain(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ule i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; CHECK-LABEL: @chainDenies(
; CHECK: ret i1 false
define i1 @chainDenies(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp slt i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp sle i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp sle i8 %c, %a
  ret i1 %r
}

; CHECK-LABEL: @chainThroughEquality(
; CHECK: ret i1 false
define i1 @chainThroughEquality(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp eq i8 %b, %c
  call void @llvm.assume(i1 %fact1)
  %r = icmp eq i8 %a, %c
  ret i1 %r
}

; CHECK-LABEL: @chainToConstant(
; CHECK: ret i1 true
define i1 @chainToConstant(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ule i8 %b, 100
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, 100
  ret i1 %r
}

; CHECK-LABEL: @atMostAndNotEqual(
; CHECK: ret i1 true
define i1 @atMostAndNotEqual(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ule i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ne i8 %a, %b
  call void @llvm.assume(i1 %fact1)
  %fact2 = icmp ule i8 %b, %c
  call void @llvm.assume(i1 %fact2)
  %r = icmp ult i8 %a, %c
  ret i1 %r
}

; CHECK-LABEL: @signedToUnsigned(
; CHECK: ret i1 true
define i1 @signedToUnsigned(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp sge i8 %a, 0
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp slt i8 %a, %b
  call void @llvm.assume(i1 %fact1)
  %r = icmp ult i8 %a, %b
  ret i1 %r
}

; CHECK-LABEL: @successor(
; CHECK: ret i1 true
define i1 @successor(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %v = add i8 %a, 1
  %r = icmp ule i8 %v, %b
  ret i1 %r
}

; CHECK-LABEL: @predecessor(
; CHECK: ret i1 true
define i1 @predecessor(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ne i8 %a, 0
  call void @llvm.assume(i1 %fact0)
  %v = add i8 %a, -1
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; CHECK-LABEL: @belowLast(
; CHECK: ret i1 true
define i1 @belowLast(i8 %a, i8 %b, i8 %c) {
  %v = add i8 %b, -1
  %fact0 = icmp ne i8 %b, 0
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ult i8 %a, %v
  call void @llvm.assume(i1 %fact1)
  %w = add i8 %a, 1
  %r = icmp ult i8 %w, %b
  ret i1 %r
}

; CHECK-LABEL: @sum(
; CHECK: ret i1 true
define i1 @sum(i8 %a, i8 %b, i8 %c) {
  %v = add nuw i8 %a, %b
  %fact0 = icmp ult i8 %v, %c
  call void @llvm.assume(i1 %fact0)
  %r = icmp uge i8 %v, %b
  ret i1 %r
}

; CHECK-LABEL: @difference(
; CHECK: ret i1 true
define i1 @difference(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ule i8 %b, %a
  call void @llvm.assume(i1 %fact0)
  %fact1 = icmp ult i8 %a, %c
  call void @llvm.assume(i1 %fact1)
  %v = sub i8 %a, %b
  %r = icmp ult i8 %v, %c
  ret i1 %r
}

; CHECK-LABEL: @half(
; CHECK: ret i1 true
define i1 @half(i8 %a, i8 %b, i8 %c) {
  %fact0 = icmp ne i8 %a, 0
  call void @llvm.assume(i1 %fact0)
  %v = lshr i8 %a, 1
  %r = icmp ult i8 %v, %a
  ret i1 %r
}

; CHECK-LABEL: @remainder(
; CHECK: ret i1 true
define i1 @remainder(i8 %a, i8 %b, i8 %c) {
  %v = urem i8 %a, %b
  %r = icmp ult i8 %v, %b
  ret i1 %r
}

; CHECK-LABEL: @mask(
; CHECK: ret i1 true
define i1 @mask(i8 %a, i8 %b, i8 %c) {
  %v = and i8 %a, %b
  %fact0 = icmp ult i8 %b, %c
  call void @llvm.assume(i1 %fact0)
  %r = icmp ult i8 %v, %c
  ret i1 %r
}

; CHECK-LABEL: @product(
; CHECK: ret i1 true
define i1 @product(i8 %a, i8 %b, i8 %c) {
  %v = mul nuw i8 %a, 3
  %r = icmp uge i8 %v, %a
  ret i1 %r
}

; CHECK-LABEL: @minimum(
; CHECK: ret i1 true
define i1 @minimum(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.umin.i8(i8 %a, i8 %b)
  %fact0 = icmp ult i8 %c, %v
  call void @llvm.assume(i1 %fact0)
  %r = icmp ult i8 %c, %b
  ret i1 %r
}

; CHECK-LABEL: @maximum(
; CHECK: ret i1 true
define i1 @maximum(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.smax.i8(i8 %a, i8 %b)
  %fact0 = icmp sgt i8 %c, %v
  call void @llvm.assume(i1 %fact0)
  %r = icmp sgt i8 %c, %a
  ret i1 %r
}

; CHECK-LABEL: @saturated(
; CHECK: ret i1 true
define i1 @saturated(i8 %a, i8 %b, i8 %c) {
  %v = call i8 @llvm.usub.sat.i8(i8 %a, i8 1)
  %fact0 = icmp ult i8 %b, %v
  call void @llvm.assume(i1 %fact0)
  %w = add i8 %b, 1
  %r = icmp ult i8 %w, %a
  ret i1 %r
}

; CHECK-LABEL: @widened(
; CHECK: ret i1 true
define i1 @widened(i8 %a, i8 %b, i8 %c) {
  %v = zext i8 %a to i32
  %w = zext i8 %b to i32
  %fact0 = icmp ult i8 %a, %b
  call void @llvm.assume(i1 %fact0)
  %r = icmp ult i32 %v, %w
  ret i1 %r
}

; CHECK-LABEL: @laterFact(
; CHECK: ret i1 false
define i1 @laterFact(i8 %a, i8 %b, i8 %c) {
  %v = shl nuw i8 %a, 2
  %fact0 = icmp ne i8 %a, 0
  call void @llvm.assume(i1 %fact0)
  %r = icmp eq i8 %v, 0
  ret i1 %r
}

; CHECK-LABEL: @rangeAttribute(
; CHECK: ret i1 true
define i1 @rangeAttribute(i8 range(i8 1, -100) %a) {
  %r = icmp ult i8 %a, -100
  ret i1 %r
}

; CHECK-LABEL: @signedRangeAttribute(
; CHECK: ret i1 true
define i1 @signedRangeAttribute(i8 range(i8 -3, 4) %a) {
  %r = icmp sgt i8 %a, -4
  ret i1 %r
}

; CHECK-LABEL: @rangeOfCallee(
; CHECK: ret i1 true
define i1 @rangeOfCallee() {
  %v = call i8 @small()
  %r = icmp ult i8 %v, 3
  ret i1 %r
}

; CHECK-LABEL: @rangeMetadata(
; CHECK: ret i1 false
define i1 @rangeMetadata(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 2, i8 5, i8 7}
  %r = icmp ugt i8 %v, 6
  ret i1 %r
}

; CHECK-LABEL: @nonnullMetadata(
; CHECK: ret i1 false
define i1 @nonnullMetadata(ptr %p) {
  %v = load ptr, ptr %p, !nonnull !{}
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; CHECK-LABEL: @dereferenceable(
; CHECK: ret i1 false
define i1 @dereferenceable(ptr dereferenceable(1) %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK-LABEL: @bundle(
; CHECK: ret i1 false
define i1 @bundle(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK-LABEL: @smallAddress(
; CHECK: ret i1 false
define i1 @smallAddress(ptr nonnull %p, i1 %c) {
  %v = select i1 %c, ptr %p, ptr inttoptr (i64 8 to ptr)
  %r = icmp eq ptr %v, null
  ret i1 %r
}

; CHECK-LABEL: @magnitude(
; CHECK: ret i1 true
define i1 @magnitude(i8 range(i8 -5, 3) %a) {
  %v = call i8 @llvm.abs.i8(i8 %a, i1 false)
  %r = icmp ult i8 %v, 6
  ret i1 %r
}

; CHECK-LABEL: @tag(
; CHECK: ret i1 true
define i1 @tag(i8 %a) {
  %t = trunc nuw i8 %a to i1
  %n = xor i1 %t, true
  call void @llvm.assume(i1 %n)
  %r = icmp eq i8 %a, 0
  ret i1 %r
}

; CHECK-LABEL: @checkedSum(
; CHECK: ret i1 true
define i1 @checkedSum(i8 %a) {
  %p = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %a, i8 5)
  %v = extractvalue { i8, i1 } %p, 0
  %o = extractvalue { i8, i1 } %p, 1
  %n = xor i1 %o, true
  call void @llvm.assume(i1 %n)
  %r = icmp uge i8 %v, 5
  ret i1 %r
}

; CHECK-LABEL: @rising(
; CHECK: @use(i1 true)
define void @rising(i8 %s, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ %s, %entry ], [ %next, %loop ]
  %r = icmp uge i8 %i, %s
  call void (...) @use(i1 %r)
  %next = add nuw i8 %i, %n
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @falling(
; CHECK: @use(i1 true)
define void @falling(i8 %s, i8 %n) {
entry:
  %enters = icmp ult i8 %s, %n
  br i1 %enters, label %loop, label %done
loop:
  %i = phi i8 [ %s, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, -1
  %again = icmp ne i8 %i, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @testedAtBottom(
; CHECK: @use(i1 true)
define void @testedAtBottom(i8 %s, i8 %n) {
entry:
  %enters = icmp ne i8 %n, 0
  br i1 %enters, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 3
  %again = icmp ult i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @notEqualAtBottom(
; CHECK: @use(i1 true)
define void @notEqualAtBottom(i8 %s, i8 %n) {
entry:
  %enters = icmp ne i8 %n, 0
  br i1 %enters, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  %again = icmp ne i8 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @notEqualAtTop(
; CHECK: @use(i1 true)
define void @notEqualAtTop(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %again = icmp ne i8 %i, %n
  br i1 %again, label %body, label %done
body:
  %r = icmp ult i8 %i, %n
  call void (...) @use(i1 %r)
  %next = add i8 %i, 1
  br label %loop
done:
  ret void
}

; As Rust's `for i in 0..=n` leaves it.
; CHECK-LABEL: @inclusive(
; CHECK: @use(i1 true)
; CHECK: select i1 %below, i1 true, i1 false
define void @inclusive(i8 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = icmp ule i8 %i, %n
  call void (...) @use(i1 %r)
  %below = icmp ult i8 %i, %n
  %next = add i8 %i, 1
  %step = zext i1 %below to i8
  %stored = add i8 %i, %step
  %within = icmp ule i8 %stored, %n
  %again = select i1 %below, i1 %within, i1 false
  call void (...) @use(i1 %again)
  br i1 %below, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @eitherIndex(
; CHECK: ret i1 true
define i1 @eitherIndex(i8 %a, i8 %b, i8 %n, i1 %c) {
entry:
  %first = icmp ult i8 %a, %n
  call void @llvm.assume(i1 %first)
  %second = icmp ult i8 %b, %n
  br i1 %second, label %choose, label %end
choose:
  %chosen = select i1 %c, i8 %a, i8 %b
  br label %end
end:
  %v = phi i8 [ %a, %entry ], [ %chosen, %choose ]
  %r = icmp ult i8 %v, %n
  ret i1 %r
}

; CHECK-LABEL: @capacity(
; CHECK: ret i1 false
define i1 @capacity(i8 noundef %count, i16 %size) {
entry:
  %n = zext i8 %count to i16
  %bytes = shl i16 %n, 2
  %empty = icmp eq i16 %bytes, 0
  br i1 %empty, label %end, label %allocate
allocate:
  br label %end
end:
  %capacity = phi i16 [ 0, %entry ], [ %n, %allocate ]
  %r = icmp ugt i16 %n, %capacity
  ret i1 %r
}
