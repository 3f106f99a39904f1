; RUN: miniopt -correlated-propagation --llvm-version=22 %s | %valid | FileCheck %s
; RUN: miniopt -correlated-propagation --llvm-version=16 %s | FileCheck %s --check-prefix=OLD
; RUN: miniopt -correlated-propagation --subset=lab %s | FileCheck %s --check-prefix=LAB
declare void @use(...)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @equalToAConstant(
; CHECK: @use(i32 5, ptr %p)
define void @equalToAConstant(i32 %x, ptr %p) {
  %five = icmp eq i32 %x, 5
  %null = icmp eq ptr %p, null
  %both = and i1 %five, %null
  br i1 %both, label %then, label %done
then:
  call void (...) @use(i32 %x, ptr %p)
  br label %done
done:
  ret void
}

; A phi's operand is used on its edge, where other facts hold than at the phi.
; CHECK-LABEL: @phiOperand(
; CHECK: %v = phi i32 [ 5, %entry ], [ %x, %else ]
define i32 @phiOperand(i32 %x) {
entry:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %then, label %else
then:
  %v = phi i32 [ %x, %entry ], [ %x, %else ]
  ret i32 %v
else:
  br label %then
}

; CHECK-LABEL: @mustTail(
; CHECK: ret i32 %r
define i32 @mustTail(i32 %x, i32 %y) {
  %r = musttail call i32 @llvm.umin.i32(i32 %x, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @notTracked(
; CHECK-NEXT: %wide = zext i64 %x to i128
; CHECK-NEXT: icmp eq i128 %wide, 18446744073709551616
; CHECK-NEXT: sdiv i128 %wide, 18446744073709551616
; CHECK-NEXT: icmp eq <2 x i8> %v, zeroinitializer
; CHECK-NEXT: add <2 x i8> %v, %v
; CHECK-NEXT: switch i128 %wide, label %done [
; CHECK-NEXT: i128 1, label %case
define void @notTracked(i64 %x, <2 x i8> %v) {
  %wide = zext i64 %x to i128
  %a = icmp eq i128 %wide, 18446744073709551616
  %b = sdiv i128 %wide, 18446744073709551616
  %c = icmp eq <2 x i8> %v, zeroinitializer
  %d = add <2 x i8> %v, %v
  switch i128 %wide, label %done [ i128 1, label %case ]
case:
  br label %done
done:
  ret void
}

; CHECK-LABEL: @cases(
; CHECK: switch i32 %small, label %done [
; CHECK-NEXT: i32 3, label %case
; CHECK-NEXT: ]
define void @cases(i32 %x) {
  %small = and i32 %x, 3
  switch i32 %small, label %done [ i32 4, label %case i32 3, label %case i32 9, label %done ]
case:
  br label %done
done:
  ret void
}

; CHECK-LABEL: @signs(
; CHECK: %a = zext nneg i32 %small to i64
; CHECK-NEXT: %b = sext i32 %x to i64
; CHECK-NEXT: %c = udiv i32 %small, 3
; CHECK-NEXT: %d = sdiv i32 %x, 3
; CHECK-NEXT: %e = sdiv i32 %small, %x
; CHECK-NEXT: %f = urem i32 %small, 3
; CHECK-NEXT: %g = srem i32 %small, -3
; CHECK-NEXT: %h = lshr i32 %small, 1
; CHECK-NEXT: %i = ashr i32 %x, 1
; CHECK-NEXT: %j = xor i32 %small, 3
; CHECK-NEXT: %k = trunc i32 %small to i8
; OLD-LABEL: @signs(
; OLD: %a = sext
; LAB-LABEL: @signs(
; LAB: %c = sdiv
define void @signs(i32 %x) {
  %small = and i32 %x, 255
  %a = sext i32 %small to i64
  %b = sext i32 %x to i64
  %c = sdiv i32 %small, 3
  %d = sdiv i32 %x, 3
  %e = sdiv i32 %small, %x
  %f = srem i32 %small, 3
  %g = srem i32 %small, -3
  %h = ashr i32 %small, 1
  %i = ashr i32 %x, 1
  %j = xor i32 %small, 3
  %k = trunc i32 %small to i8
  ret void
}

; Only the first three leave every value from 0 to 7 as it is.
; CHECK-LABEL: @masksAndRemainders(
; CHECK: @use(i32 %small, i32 %small, i32 %small, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i)
define void @masksAndRemainders(i32 %x, i32 %y) {
  %small = and i32 %x, 7
  %a = urem i32 %small, 8
  %b = srem i32 %small, 8
  %c = and i32 %small, 7
  %d = urem i32 %small, 7
  %e = srem i32 %small, -2
  %f = and i32 %small, 3
  %g = and i32 %small, 10
  %low = and i32 %y, 1
  %sevenOrEight = add i32 %low, 7
  %h = and i32 %small, %sevenOrEight
  %i = xor i32 %small, 7
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i)
  ret void
}

; Here %x is a multiple of 4, and only the first division is sure to be exact.
; CHECK-LABEL: @multiples(
; CHECK: %a = sdiv exact i32 %x, 4
; CHECK-NEXT: %b = sdiv i32 %x, 8
; CHECK-NEXT: %c = sdiv i32 %x, %y
; CHECK-NEXT: %d = sdiv i32 -7, 4
; CHECK-NEXT: %e = shl i32 %x, 4
; CHECK-NEXT: %f = lshr i32 %x, 4
; CHECK: %other = sdiv i32 %x, 4
; LAB-LABEL: @multiples(
; LAB: then:
; LAB-NEXT: %a = sdiv i32 %x, 4
define void @multiples(i32 %x, i32 %y) {
  %low = and i32 %x, 3
  %unknown = and i32 %x, %y
  %zero = icmp eq i32 %low, 0
  br i1 %zero, label %then, label %else
then:
  %a = sdiv i32 %x, 4
  %b = sdiv i32 %x, 8
  %c = sdiv i32 %x, %y
  %d = sdiv i32 -7, 4
  %e = shl i32 %x, 4
  %f = lshr i32 %x, 4
  ret void
else:
  %other = sdiv i32 %x, 4
  ret void
}

; A mask of 2 says nothing about 3, and a remainder by 3 nothing about 4.
; CHECK-LABEL: @notMultiples(
; CHECK: %a = sdiv i32 %x, 3
; CHECK-NEXT: %b = sdiv i32 %x, 4
define void @notMultiples(i32 %x) {
  %bit = and i32 %x, 2
  %rest = srem i32 %x, 3
  %noBit = icmp eq i32 %bit, 0
  %noRest = icmp eq i32 %rest, 0
  %both = and i1 %noBit, %noRest
  br i1 %both, label %then, label %done
then:
  %a = sdiv i32 %x, 3
  %b = sdiv i32 %x, 4
  br label %done
done:
  ret void
}

; The mask is zero only in the branch where it stands.
; CHECK-LABEL: @maskInAnotherBranch(
; CHECK: %a = sdiv i32 %x, 4
define void @maskInAnotherBranch(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %low, %then ]
  %a = sdiv i32 %x, 4
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %then, label %done
then:
  %low = and i32 %x, 3
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @wrapFlags(
; CHECK: %a = add nuw nsw i32 %small, 1
; CHECK-NEXT: %b = sub nsw i32 %small, 1
; CHECK-NEXT: %c = mul nuw nsw i32 %small, 3
; CHECK-NEXT: %d = add i32 %x, 1
; CHECK-NEXT: %e = shl i32 %small, 30
; LAB-LABEL: @wrapFlags(
; LAB: %a = add i32
define void @wrapFlags(i32 %x) {
  %small = and i32 %x, 255
  %a = add i32 %small, 1
  %b = sub i32 %small, 1
  %c = mul i32 %small, 3
  %d = add i32 %x, 1
  %e = shl i32 %small, 30
  ret void
}

; In code that cannot run, the value has no range at all, and nothing is concluded from that.
; CHECK-LABEL: @impossible(
; CHECK: urem i32 %small, 3
; CHECK-NEXT: and i32 7, %small
; CHECK-NEXT: switch i32 %small, label %done [
; CHECK-NEXT: i32 1, label %done
; CHECK-NEXT: i32 2, label %case
define void @impossible(i32 %x) personality ptr @__CxxFrameHandler3 {
  %small = and i32 %x, 3
  switch i32 %small, label %done [ i32 9, label %never ]
never:
  %a = urem i32 %small, 3
  %b = and i32 7, %small
  switch i32 %small, label %done [ i32 1, label %done i32 2, label %case ]
case:
  invoke void (...) @use() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

; CHECK-LABEL: @contradiction(
; CHECK: %sum = add i8 1, %x
; CHECK: i8 1, label %case
define void @contradiction(i8 %x) {
  %small = icmp ult i8 %x, 5
  %notLarge = icmp ule i8 %x, 9
  %large = xor i1 %notLarge, true
  %both = and i1 %small, %large
  br i1 %both, label %never, label %done
never:
  %sum = add i8 1, %x
  switch i8 %x, label %done [ i8 1, label %case ]
case:
  br label %done
done:
  ret void
}

; CHECK-LABEL: @ordinaryCall(
; CHECK: ret i32 0
define i32 @ordinaryCall(i32 %x) {
  %r = call i32 @llvm.umin.i32(i32 %x, i32 0)
  ret i32 %r
}

; A range would hold only the low 64 bits of these.
; CHECK-LABEL: @wideConstants(
; CHECK: @use(i1 %equal, i128 %rest)
define void @wideConstants() {
  %equal = icmp eq i128 18446744073709551616, 0
  %rest = urem i128 18446744073709551617, 5
  call void (...) @use(i1 %equal, i128 %rest)
  ret void
}
