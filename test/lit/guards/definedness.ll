; A freeze goes, and a select becomes an `and`, only if the value is shown not to be poison.
; RUN: miniopt -instcombine %s | %valid | FileCheck %s
@g = global i32 0
declare i32 @any()
declare noundef i32 @defined()

; CHECK-LABEL: define {{.*}}@sum(
; CHECK-NOT: freeze
; CHECK: ret
define i32 @sum(i32 noundef %x, i32 noundef %y) {
  %v = add i32 %x, %y
  %r = freeze i32 %v
  ret i32 %r
}

; The caller may pass poison.
; CHECK-LABEL: define {{.*}}@parameter(
; CHECK: freeze
define i32 @parameter(i32 %v) {
  %r = freeze i32 %v
  ret i32 %r
}

; The caller may pass poison.
; CHECK-LABEL: define {{.*}}@sumOfParameter(
; CHECK: freeze
define i32 @sumOfParameter(i32 noundef %x, i32 %y) {
  %v = add i32 %x, %y
  %r = freeze i32 %v
  ret i32 %r
}

; The sum may wrap.
; CHECK-LABEL: define {{.*}}@promise(
; CHECK: freeze
define i32 @promise(i32 noundef %x, i32 noundef %y) {
  %v = add nsw i32 %x, %y
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@smallShift(
; CHECK-NOT: freeze
; CHECK: ret
define i32 @smallShift(i32 noundef %x, i32 noundef %y) {
  %v = shl i32 %x, 31
  %r = freeze i32 %v
  ret i32 %r
}

; It may be too far.
; CHECK-LABEL: define {{.*}}@variableShift(
; CHECK: freeze
define i32 @variableShift(i32 noundef %x, i32 noundef %y) {
  %v = shl i32 %x, %y
  %r = freeze i32 %v
  ret i32 %r
}

; It is too far.
; CHECK-LABEL: define {{.*}}@farShift(
; CHECK: freeze
define i128 @farShift(i128 noundef %x) {
  %v = ashr i128 %x, 128
  %r = freeze i128 %v
  ret i128 %r
}

; The value may not fit.
; CHECK-LABEL: define {{.*}}@toSigned(
; CHECK: freeze
define i32 @toSigned(float noundef %x) {
  %v = fptosi float %x to i32
  %r = freeze i32 %v
  ret i32 %r
}

; The value may not fit.
; CHECK-LABEL: define {{.*}}@toUnsigned(
; CHECK: freeze
define i32 @toUnsigned(float noundef %x) {
  %v = fptoui float %x to i32
  %r = freeze i32 %v
  ret i32 %r
}

; The address may have no counterpart.
; CHECK-LABEL: define {{.*}}@otherSpace(
; CHECK: freeze
define ptr @otherSpace(ptr addrspace(1) noundef %p) {
  %v = addrspacecast ptr addrspace(1) %p to ptr
  %r = freeze ptr %v
  ret ptr %r
}

; The index may be out of range.
; CHECK-LABEL: define {{.*}}@lane(
; CHECK: freeze
define i32 @lane(<2 x i32> noundef %w, i32 noundef %x) {
  %v = extractelement <2 x i32> %w, i32 %x
  %r = freeze i32 %v
  ret i32 %r
}

; Each use may see another value.
; CHECK-LABEL: define {{.*}}@undefLane(
; CHECK: freeze
define <2 x i32> @undefLane(<2 x i32> noundef %w) {
  %v = add <2 x i32> %w, <i32 1, i32 undef>
  %r = freeze <2 x i32> %v
  ret <2 x i32> %r
}

; The offset may leave the object.
; CHECK-LABEL: define {{.*}}@expression(
; CHECK: freeze
define ptr @expression() {
  %r = freeze ptr getelementptr inbounds (i8, ptr @g, i64 100)
  ret ptr %r
}

; Memory may hold undef.
; CHECK-LABEL: define {{.*}}@loaded(
; CHECK: freeze
define i32 @loaded(ptr noundef %p) {
  %v = load i32, ptr %p
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@loadedDefined(
; CHECK-NOT: freeze
; CHECK: ret
define i32 @loadedDefined(ptr %p) {
  %v = load i32, ptr %p, !noundef !0
  %r = freeze i32 %v
  ret i32 %r
}

; It may return poison.
; CHECK-LABEL: define {{.*}}@result(
; CHECK: freeze
define i32 @result() {
  %v = call i32 @any()
  %r = freeze i32 %v
  ret i32 %r
}

; It may return poison.
; CHECK-LABEL: define {{.*}}@indirectResult(
; CHECK: freeze
define i32 @indirectResult(ptr noundef %f) {
  %v = call i32 %f()
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@definedResult(
; CHECK-NOT: freeze
; CHECK: ret
define i32 @definedResult() {
  %v = call i32 @defined()
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@cycleThatMayWrap(
; CHECK: %r = freeze i32 %w
define i32 @cycleThatMayWrap(i1 %c, i32 noundef %x) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %w, %loop ]
  %w = add nsw i32 %v, %x
  br i1 %c, label %loop, label %out
out:
  %r = freeze i32 %w
  ret i32 %r
}

; What is definite in one round is definite in the next.
; CHECK-LABEL: define {{.*}}@cycle(
; CHECK: ret i32 %w
define i32 @cycle(i1 %c, i32 noundef %x) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 0, %entry ], [ %w, %loop ]
  %w = add i32 %v, %x
  br i1 %c, label %loop, label %out
out:
  %r = freeze i32 %w
  ret i32 %r
}

; Undef does no harm in an `and`.
; CHECK-LABEL: define {{.*}}@andWithUndef(
; CHECK: %r = and i1 %c, %d
define i1 @andWithUndef(i1 %c, <2 x i1> noundef %w) {
  %v = xor <2 x i1> %w, <i1 true, i1 undef>
  %bits = bitcast <2 x i1> %v to i2
  %d = icmp eq i2 %bits, 1
  %r = select i1 %c, i1 %d, i1 false
  ret i1 %r
}

; Poison would pass even when %c is false.
; CHECK-LABEL: define {{.*}}@andWithPoison(
; CHECK: %r = select i1 %c
define i1 @andWithPoison(i1 %c, <2 x i1> noundef %w) {
  %v = xor <2 x i1> %w, <i1 true, i1 poison>
  %bits = bitcast <2 x i1> %v to i2
  %d = icmp eq i2 %bits, 1
  %r = select i1 %c, i1 %d, i1 false
  ret i1 %r
}

!0 = !{}

; CHECK-LABEL: define {{.*}}@phiOfParameter(
; CHECK: select i1 %c, i1 %v, i1 false
define i1 @phiOfParameter(i1 %c, i1 %d, i1 %x, i1 noundef %y) {
entry:
  br i1 %d, label %other, label %join
other:
  br label %join
join:
  %v = phi i1 [ %x, %entry ], [ %y, %other ]
  %r = select i1 %c, i1 %v, i1 false
  ret i1 %r
}

declare i32 @llvm.umin.i32(i32, i32)
declare range(i16 0, 9) i16 @llvm.umin.i16(i16, i16)

; CHECK-LABEL: define {{.*}}@minimumOfParameter(
; CHECK: freeze
define i32 @minimumOfParameter(i32 %x, i32 %y) {
  %v = call i32 @llvm.umin.i32(i32 %x, i32 %y)
  %r = freeze i32 %v
  ret i32 %r
}

; A range that is not kept makes poison, wherever it is promised.
; CHECK-LABEL: define {{.*}}@rangeOnResult(
; CHECK: freeze
define i32 @rangeOnResult(i32 noundef %x, i32 noundef %y) {
  %v = call range(i32 0, 9) i32 @llvm.umin.i32(i32 %x, i32 %y)
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@rangeOnArgument(
; CHECK: freeze
define i32 @rangeOnArgument(i32 noundef %x, i32 noundef %y) {
  %v = call i32 @llvm.umin.i32(i32 range(i32 0, 9) %x, i32 %y)
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@rangeInAttachment(
; CHECK: freeze
define i32 @rangeInAttachment(i32 noundef %x, i32 noundef %y) {
  %v = call i32 @llvm.umin.i32(i32 %x, i32 %y), !range !{i32 0, i32 9}
  %r = freeze i32 %v
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@rangeOnDeclaration(
; CHECK: freeze
define i16 @rangeOnDeclaration(i16 noundef %x, i16 noundef %y) {
  %v = call i16 @llvm.umin.i16(i16 %x, i16 %y)
  %r = freeze i16 %v
  ret i16 %r
}
