; RUN: miniopt -reassociate %s | %valid | FileCheck %s
; RUN: miniopt '-passes=reassociate<only-if-better>' %s | FileCheck %s --check-prefix=BETTER
declare void @use(...)

; CHECK-LABEL: @notAssociative(
; CHECK-NEXT: %a = shl i32 %x, 1
; CHECK-NEXT: %b = shl i32 %a, 2
; CHECK-NEXT: %c = add i32 %x, 1
; CHECK-NEXT: %d = mul i32 %c, 2
define void @notAssociative(i32 %x) {
  %a = shl i32 %x, 1
  %b = shl i32 %a, 2
  %c = add i32 %x, 1
  %d = mul i32 %c, 2
  ret void
}

; CHECK-LABEL: @otherTypes(
; CHECK-NEXT: %a = add i256 %wide, 1
; CHECK-NEXT: %b = add i256 %a, 2
; CHECK-NEXT: %c = add <2 x i8> %v, %v
; CHECK-NEXT: %d = sub <2 x i8> %c, %v
; CHECK-NEXT: %e = and i1 %q, %p
; CHECK-NEXT: %f = and i1 %e, %p
define void @otherTypes(i256 %wide, <2 x i8> %v, i1 %p, i1 %q) {
  %a = add i256 %wide, 1
  %b = add i256 %a, 2
  %c = add <2 x i8> %v, %v
  %d = sub <2 x i8> %c, %v
  %e = and i1 %q, %p
  %f = and i1 %e, %p
  ret void
}

; Regrouping would compute a part again, or in a block that runs more often.
; CHECK-LABEL: @sharedOrElsewhere(
; CHECK: %b = add nsw i32 %shared, 2
; CHECK: %c = add nsw i32 %before, 2
define void @sharedOrElsewhere(i32 %x) {
  %shared = add i32 %x, 1
  %b = add nsw i32 %shared, 2
  %before = add i32 %x, 1
  br label %next
next:
  %c = add nsw i32 %before, 2
  call void (...) @use(i32 %shared, i32 %b, i32 %c)
  ret void
}

; An operand that comes twice cancels, counts once, or counts twice.
; CHECK-LABEL: @repeats(
; CHECK-NEXT: [[TWICE:%.*]] = add i32 %x, %x
; CHECK-NEXT: %sum = add i32 [[TWICE]], %y
; CHECK-NEXT: [[SQUARE:%.*]] = mul i32 %x, %x
; CHECK-NEXT: %product = mul i32 [[SQUARE]], %y
; CHECK-NEXT: %and = and i32 %x, %y
; CHECK-NEXT: @use(i32 %sum, i32 %product, i32 %and, i32 %y)
define void @repeats(i32 %x, i32 %y) {
  %a = add i32 %x, %y
  %sum = add i32 %a, %x
  %b = mul i32 %x, %y
  %product = mul i32 %b, %x
  %c = and i32 %x, %y
  %and = and i32 %c, %x
  %d = xor i32 %x, %y
  %xor = xor i32 %d, %x
  call void (...) @use(i32 %sum, i32 %product, i32 %and, i32 %xor)
  ret void
}

; CHECK-LABEL: @subtractions(
; CHECK-NEXT: [[FIRST:%.*]] = sub i32 3, %x
; CHECK-NEXT: %b = sub i32 [[FIRST]], %y
define i32 @subtractions(i32 %x, i32 %y) {
  %a = add i32 %x, 2
  %inner = add i32 %a, %y
  %b = sub i32 5, %inner
  ret i32 %b
}

; The flags are worth more than a new order that gains nothing.
; CHECK-LABEL: @nothingToGain(
; CHECK-NEXT: %two = add nsw i32 %y, %x
; CHECK-NEXT: %a = add nsw i32 %x, %y
; CHECK-NEXT: %inOrder = add nsw i32 %a, %z
; CHECK: %outOfOrder = add i32 {{.*}}, %z
; BETTER-LABEL: @nothingToGain(
; BETTER: %outOfOrder = add nsw i32 %b, %x
define void @nothingToGain(i32 %x, i32 %y, i32 %z) {
  %two = add nsw i32 %y, %x
  %a = add nsw i32 %x, %y
  %inOrder = add nsw i32 %a, %z
  %b = add nsw i32 %z, %y
  %outOfOrder = add nsw i32 %b, %x
  call void (...) @use(i32 %two, i32 %inOrder, i32 %outOfOrder)
  ret void
}

; The first chain gets an invariant part. The second would lose its own, and the load may change.
; BETTER-LABEL: @invariants(
; BETTER: [[FIXED:%.*]] = add i32 %n, %m
; BETTER-NEXT: %b = add i32 [[FIXED]], %i
; BETTER-NEXT: %c = add nsw i32 %n, 1
; BETTER-NEXT: %d = add nsw i32 %c, %i
; BETTER: %f = add nsw i32 %e, %loaded
define void @invariants(i32 %n, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %b, %loop ]
  %a = add nsw i32 %i, %n
  %b = add nsw i32 %a, %m
  %c = add nsw i32 %n, 1
  %d = add nsw i32 %c, %i
  %loaded = load i32, ptr %p
  %e = add nsw i32 %i, %n
  %f = add nsw i32 %e, %loaded
  call void (...) @use(i32 %d, i32 %f)
  br label %loop
}

; CHECK-LABEL: @wideChain(
; CHECK-NEXT: %a = add i256
; CHECK-NEXT: %b = sub i256
define i256 @wideChain(i256 %x, i256 %y) {
  %a = add i256 %x, %y
  %b = sub i256 %a, %x
  ret i256 %b
}

; What is left keeps its own name, or is a constant and has none.
; CHECK-LABEL: @oneValueLeft(
; CHECK: @use(i32 %product, i32 3)
define void @oneValueLeft(i32 %x, i32 %y) {
  %product = mul i32 %y, %y
  %a = add i32 %product, %x
  %b = sub i32 %a, %x
  %c = add i32 undef, 1
  %d = add i32 %c, 2
  call void (...) @use(i32 %b, i32 %d)
  ret void
}

; CHECK-LABEL: @vectors(
; CHECK-NEXT: %a = add <2 x i32> %z, %y
; CHECK-NEXT: %b = add <2 x i32> %a, %x
; CHECK-NEXT: %c = fadd fast <2 x float> %w, %v
; CHECK-NEXT: %d = fadd fast <2 x float> %c, %u
define void @vectors(<2 x i32> %x, <2 x i32> %y, <2 x i32> %z, <2 x float> %u, <2 x float> %v, <2 x float> %w) {
  %a = add <2 x i32> %z, %y
  %b = add <2 x i32> %a, %x
  %c = fadd fast <2 x float> %w, %v
  %d = fadd fast <2 x float> %c, %u
  call void (...) @use(<2 x i32> %b, <2 x float> %d)
  ret void
}

; CHECK-LABEL: @strictFloats(
; CHECK-NEXT: %b = add i32 %x, 3
; CHECK-NEXT: %c = fadd fast float %w, %v
; CHECK-NEXT: %d = fadd fast float %c, %u
define void @strictFloats(i32 %x, float %u, float %v, float %w) strictfp {
  %a = add i32 %x, 1
  %b = add i32 %a, 2
  %c = fadd fast float %w, %v
  %d = fadd fast float %c, %u
  call void (...) @use(i32 %b, float %d) strictfp
  ret void
}
