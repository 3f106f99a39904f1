; Copies into and out of temporaries: each that is to stay has a check.
; RUN: miniopt -memcpyopt %s | %valid | FileCheck %s --implicit-check-not='call void @llvm.memcpy'
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @make(ptr captures(none))
declare void @update(ptr captures(none), ptr captures(none))
declare void @read(ptr captures(none) readonly)
declare void @borrow(ptr noalias captures(none) readonly)
declare void @byValue(ptr byval([16 x i8]) align 8)
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice

; CHECK-LABEL: @intoResult(
; CHECK: @llvm.memset.p0.i64(ptr %b, i8 undef, i64 16
; CHECK-NEXT: @make(ptr %b)
define void @intoResult(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @resultSeenOnUnwind(
; CHECK: call void @llvm.memcpy
define void @resultSeenOnUnwind(ptr noalias sret([16 x i8]) align 8 writable %b) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @resultLessAligned(
; CHECK: call void @llvm.memcpy
define void @resultLessAligned(ptr noalias sret([16 x i8]) writable dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @resultOfAnotherType(
; CHECK: call void @llvm.memcpy
define void @resultOfAnotherType(ptr noalias sret([4 x float]) align 8 writable dead_on_unwind %b) {
  %a = alloca [4 x i32], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @resultUsedByCall(
; CHECK: call void @llvm.memcpy
define void @resultUsedByCall(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @update(ptr %a, ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @resultGivenAway(
; CHECK: call void @llvm.memcpy
define void @resultGivenAway(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @keep(ptr %b)
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @temporaryKept(
; CHECK: call void @llvm.memcpy
define void @temporaryKept(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @keep(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @copiedOnOnePath(
; CHECK: call void @llvm.memcpy
define void @copiedOnOnePath(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b, i1 %c) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  br i1 %c, label %copy, label %done
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  br label %done
done:
  ret void
}

; The call finds what it wrote in the round before.
; CHECK-LABEL: @carriedRoundALoop(
; CHECK: call void @llvm.memcpy
define void @carriedRoundALoop(ptr noalias sret([16 x i8]) align 8 writable dead_on_unwind %b, i1 %c) {
  %a = alloca [16 x i8], align 8
  br label %loop
loop:
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  store i8 0, ptr %b
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @movedInALoop(
; CHECK: @llvm.lifetime.start.p0(ptr %a)
; CHECK-NOT: lifetime
; CHECK: @make(ptr %a)
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %a)
define void @movedInALoop(i1 %c) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %a)
  store i64 1, ptr %a
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @make(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @sourceWrittenLater(
; CHECK: call void @llvm.memcpy
define void @sourceWrittenLater() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  store i64 2, ptr %a
  call void @read(ptr %b)
  ret void
}

; CHECK-LABEL: @targetWrittenWhileSourceLives(
; CHECK: call void @llvm.memcpy
define void @targetWrittenWhileSourceLives() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  store i64 2, ptr %b
  call void @read(ptr %a)
  ret void
}

; CHECK-LABEL: @targetNotAlwaysCopied(
; CHECK: call void @llvm.memcpy
define void @targetNotAlwaysCopied(i1 %c) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  br i1 %c, label %copy, label %done
copy:
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  br label %done
done:
  call void @read(ptr %b)
  ret void
}

; CHECK-LABEL: @bothToOneCall(
; CHECK: call void @llvm.memcpy
define void @bothToOneCall() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr readonly %a, ptr readonly %b)
  ret void
}

; CHECK-LABEL: @addressesCompared(
; CHECK: call void @llvm.memcpy
define void @addressesCompared() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  %same = icmp eq ptr %a, %b
  ret void
}

; CHECK-LABEL: @slotsOfTwoTypes(
; CHECK: call void @llvm.memcpy
define void @slotsOfTwoTypes() {
  %a = alloca [2 x i64], align 8
  %b = alloca [2 x double], align 8
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @read(ptr %b)
  ret void
}

; CHECK-LABEL: @secondReturn(
; CHECK: call void @llvm.memcpy
define void @secondReturn(ptr %buffer) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  store i64 1, ptr %a
  %again = call i32 @setjmp(ptr %buffer)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @make(ptr %b)
  ret void
}

; CHECK-LABEL: @originalsArePassed(
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @byValue(ptr byval([16 x i8]) align 8 %p)
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @borrow(ptr %q)
define void @originalsArePassed(ptr %p, ptr noalias %q) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 16, i1 false)
  call void @byValue(ptr byval([16 x i8]) align 8 %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %q, i64 16, i1 false)
  call void @borrow(ptr %b)
  ret void
}

; CHECK-LABEL: @originalMayChange(
; CHECK: call void @llvm.memcpy
; CHECK: @byValue(ptr byval([16 x i8]) align 8 %a)
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @borrow(ptr %b)
define void @originalMayChange(ptr %p) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 16, i1 false)
  store i8 0, ptr %p
  call void @byValue(ptr byval([16 x i8]) align 8 %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %p, i64 16, i1 false)
  call void @borrow(ptr %b)
  ret void
}

; CHECK-LABEL: @originalLessAligned(
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @borrow(ptr %a)
define void @originalLessAligned(ptr noalias %p) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 16, i1 false)
  call void @borrow(ptr %a)
  ret void
}

; CHECK-LABEL: @calleeMayWrite(
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @make(ptr noalias %a)
define void @calleeMayWrite(ptr noalias %p) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 16, i1 false)
  call void @make(ptr noalias %a)
  ret void
}

; The old contents of %p may be poison, so its fill stays.
; CHECK-LABEL: @uninitialized(
; CHECK-NOT: memset
; CHECK: @llvm.memset.p0.i64(ptr align 8 %p, i8 undef
define void @uninitialized(ptr %p) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; The target's end would be the end of both.
; CHECK-LABEL: @sourceOutlivesTarget(
; CHECK: call void @llvm.memcpy
define void @sourceOutlivesTarget() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i64 1, ptr %a
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @read(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @read(ptr %a)
  ret void
}

; The source's start would clear both.
; CHECK-LABEL: @sourceStartsAgain(
; CHECK: call void @llvm.memcpy
define void @sourceStartsAgain() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @read(ptr %b)
  ret void
}

; CHECK-LABEL: @resultIsWriteOnly(
; CHECK: call void @llvm.memcpy
define void @resultIsWriteOnly(ptr noalias sret([16 x i8]) align 8 writable writeonly dead_on_unwind %b) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @originalOfAnotherType(
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: @borrow(ptr %a)
define void @originalOfAnotherType(ptr noalias %p) {
  %a = alloca [2 x double], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 16, i1 false)
  call void @borrow(ptr %a)
  ret void
}

; The one array may be of `long`, and the other of `long long`.
; CHECK-LABEL: @integersOfTwoTypes(
; CHECK: call void @llvm.memcpy
define void @integersOfTwoTypes() {
  %a = alloca [2 x i64], align 8
  %b = alloca [2 x i64], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @borrow(ptr %b)
  ret void
}
