; A mask goes only if the bits that it clears are known to be clear.
; RUN: miniopt -instsimplify %s | %valid | FileCheck %s
declare i32 @llvm.ctpop.i32(i32)
declare i32 @llvm.bswap.i32(i32)
declare i32 @llvm.abs.i32(i32, i1)

; CHECK-LABEL: define {{.*}}@rising(
; CHECK: ret i32 %i
define i32 @rising(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, 2147483647
  ret i32 %r
}

; It may pass the largest number.
; CHECK-LABEL: define {{.*}}@wrapping(
; CHECK: ret i32 %r
define i32 @wrapping(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, 2147483647
  ret i32 %r
}

; It goes below zero.
; CHECK-LABEL: define {{.*}}@falling(
; CHECK: ret i32 %r
define i32 @falling(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, -1
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, 2147483647
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@evenSteps(
; CHECK: ret i32 %i
define i32 @evenSteps(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 4
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, -4
  ret i32 %r
}

; Bit 1 is clear in the start and below the step, but bit 0 is not known.
; CHECK-LABEL: define {{.*}}@carry(
; CHECK: ret i32 %r
define i32 @carry(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %i, 4
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, -3
  ret i32 %r
}

; The step is not added to the counter.
; CHECK-LABEL: define {{.*}}@sumOfAnother(
; CHECK: ret i32 %r
define i32 @sumOfAnother(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %x, 4
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, -4
  ret i32 %r
}

; Where nothing counts, high bits stay known.
; CHECK-LABEL: define {{.*}}@mergedMasks(
; CHECK: ret i32 %i
define i32 @mergedMasks(i1 %c, i32 %x) {
entry:
  %start = and i32 %x, 511
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %next = and i32 %i, 255
  br i1 %c, label %loop, label %out
out:
  %r = and i32 %i, 1023
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@bitCount(
; CHECK: ret i32 %v{{$}}
define i32 @bitCount(i32 %x) {
  %v = call i32 @llvm.ctpop.i32(i32 %x)
  %r = and i32 %v, 63
  ret i32 %r
}

; It may be anything.
; CHECK-LABEL: define {{.*}}@swappedBytes(
; CHECK: %r = and i32 %v, 63
; CHECK-NEXT: ret i32 %r
define i32 @swappedBytes(i32 %x) {
  %v = call i32 @llvm.bswap.i32(i32 %x)
  %r = and i32 %v, 63
  ret i32 %r
}

; It may be anything.
; CHECK-LABEL: define {{.*}}@magnitude(
; CHECK: %r = and i32 %v, 63
; CHECK-NEXT: ret i32 %r
define i32 @magnitude(i32 %x) {
  %v = call i32 @llvm.abs.i32(i32 %x, i1 false)
  %r = and i32 %v, 63
  ret i32 %r
}

; Bits come down from beyond the 64 that are tracked.
; CHECK-LABEL: define {{.*}}@fromWide(
; CHECK: %r = and i64 %t, 255
; CHECK-NEXT: ret i64 %r
define i64 @fromWide(i8 %x) {
  %w = zext i8 %x to i128
  %big = or i128 %w, 1180591620717411303424
  %v = udiv i128 %big, 3
  %t = trunc i128 %v to i64
  %r = and i64 %t, 255
  ret i64 %r
}

; A sum of another value does not count either.
; CHECK-LABEL: define {{.*}}@mergedSums(
; CHECK: ret i32 %i
define i32 @mergedSums(i1 %c, i8 %x) {
entry:
  %w = zext i8 %x to i32
  br i1 %c, label %then, label %end
then:
  %s = add i32 %w, 1
  br label %end
end:
  %i = phi i32 [ 1, %entry ], [ %s, %then ]
  %r = and i32 %i, 1023
  ret i32 %r
}

; The search is bounded.
; CHECK-LABEL: define {{.*}}@widePhi(
; CHECK: ret i32 %r
define i32 @widePhi(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 0, label %end  i32 1, label %end  i32 2, label %end  i32 3, label %other ]
other:
  br label %end
end:
  %i = phi i32 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  %r = and i32 %i, 3
  ret i32 %r
}

; Nothing is known of the high half.
; CHECK-LABEL: define {{.*}}@wideMask(
; CHECK: %r = and i128 %x, 18446744073709551616
; CHECK-NEXT: ret i128 %r
define i128 @wideMask(i128 %x) {
  %r = and i128 %x, 18446744073709551616
  ret i128 %r
}

; Nothing is known of the high half.
; CHECK-LABEL: define {{.*}}@wideSign(
; CHECK: %r = icmp slt i128 %x, 0
; CHECK-NEXT: ret i1 %r
define i1 @wideSign(i128 %x) {
  %r = icmp slt i128 %x, 0
  ret i1 %r
}

; It may be negative.
; CHECK-LABEL: define {{.*}}@unknownSign(
; CHECK: %r = icmp slt i32 %x, 0
; CHECK-NEXT: ret i1 %r
define i1 @unknownSign(i32 %x) {
  %r = icmp slt i32 %x, 0
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@funnelByVariable(
; CHECK: ret i64 %r
define i64 @funnelByVariable(i64 %x, i64 %n) {
  %v = call i64 @llvm.fshl.i64(i64 %x, i64 0, i64 %n)
  %r = and i64 %v, -2
  ret i64 %r
}

; No bit of the second operand is shifted in.
; CHECK-LABEL: define {{.*}}@funnelByWholeWidth(
; CHECK: and i64
define i64 @funnelByWholeWidth(i64 %x) {
  %v = call i64 @llvm.fshl.i64(i64 %x, i64 0, i64 64)
  %r = and i64 %v, -2
  ret i64 %r
}
declare i64 @llvm.fshl.i64(i64, i64, i64)
