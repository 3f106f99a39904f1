; The subset has neither zext nor select, so only a branch could widen an i1, and none may be taken on poison.
; RUN: miniopt --subset=lab -reg2mem %s | %valid | FileCheck %s
; RUN: miniopt --subset=lab+zext -reg2mem %s | %valid | FileCheck %s --check-prefix=ZEXT
declare i1 @test()

; CHECK-LABEL: @entryMayLeadElsewhere(
; CHECK: %flag = phi i1
define void @entryMayLeadElsewhere(i1 %maybePoison, i1 %c) {
entry:
  br i1 %c, label %join, label %done
join:
  %flag = phi i1 [ %maybePoison, %entry ]
  br i1 %flag, label %done, label %done
done:
  ret void
}

; CHECK-LABEL: @onlyReturned(
; CHECK: %flag = phi i1
; CHECK-NEXT: br label
; CHECK: ret i1 %flag
define i1 @onlyReturned(i1 %maybePoison) {
entry:
  br label %join
join:
  %flag = phi i1 [ %maybePoison, %entry ]
  br label %done
done:
  ret i1 %flag
}

; CHECK-LABEL: @returnedAtOnce(
; CHECK: %flag = phi i1
define i1 @returnedAtOnce(i1 %maybePoison) {
entry:
  br label %join
join:
  %flag = phi i1 [ %maybePoison, %entry ]
  ret i1 %flag
}

; CHECK-LABEL: @branchOnAnother(
; CHECK: %flag = phi i1
define i1 @branchOnAnother(i1 %maybePoison, i1 %c) {
entry:
  br label %join
join:
  %flag = phi i1 [ %maybePoison, %entry ]
  br i1 %c, label %done, label %done
done:
  ret i1 %flag
}

; CHECK-LABEL: @phiThatStays(
; CHECK-NOT: .again
; CHECK: %flag = phi i1 [ %negative, %entry ], [ %maybePoison, %other ]
define i1 @phiThatStays(i32 %x, i1 %maybePoison, i1 %c) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %flag = phi i1 [ %negative, %entry ], [ %maybePoison, %other ]
  ret i1 %flag
}

; ZEXT-LABEL: @numbersAndLocalBooleans(
; ZEXT-NOT: .wide
; ZEXT: ret i32
define i32 @numbersAndLocalBooleans(i32 %x, i1 %c) {
entry:
  %sum = add i32 %x, 1
  %local = and i1 %c, %c
  br i1 %local, label %join, label %join
join:
  %same = phi i32 [ %x, %entry ], [ %x, %entry ]
  %total = add i32 %same, %sum
  ret i32 %total
}

; ZEXT-LABEL: @guaranteedTailCall(
; ZEXT: musttail call
; ZEXT-NEXT: ret
define i1 @guaranteedTailCall() {
entry:
  %flag = musttail call i1 @test()
  ret i1 %flag
never:
  ret i1 %flag
}

; CHECK-LABEL: @nothingToWiden(
; CHECK-NEXT: %first = call
define void @nothingToWiden() {
  %first = call i1 @test()
  %late = alloca i32
  ret void
}
