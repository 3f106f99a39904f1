; RUN: miniopt -instcombine %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
@text = constant [3 x i8] c"ab\00"
@other = constant [3 x i8] c"ac\00"
declare ptr @strcpy(ptr, ptr)
declare i32 @abs(i32)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memmove(ptr addrspace(1), ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i64 @strlen(ptr)
declare void @free(ptr)
declare void @llvm.assume(i1)

; It promises no alignment.
; CHECK-LABEL: define {{.*}}@smallCopy(
; CHECK: load i32, ptr %q, align 1
; CHECK-NEXT: store i32 {{.*}}, ptr %p, align 1
define void @smallCopy(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@copyOfAByte(
; CHECK-NEXT: load i8
define void @copyOfAByte(ptr %p, ptr %q, i32 %x) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 1, i1 false)
  ret void
}

; In one integer, poison in some of the bytes would spoil the rest.
; CHECK-LABEL: define {{.*}}@copyOfUnknownBytes(
; CHECK: call void @llvm.memcpy
define void @copyOfUnknownBytes(ptr %p, ptr %q, i32 %x) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@copyOfMore(
; CHECK: call void @llvm.memcpy
define void @copyOfMore(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@storedElsewhere(
; CHECK: call void @llvm.memcpy
define void @storedElsewhere(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@partlyOverwritten(
; CHECK: call void @llvm.memcpy
define void @partlyOverwritten(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %q
  store i8 1, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@copyOfLanes(
; CHECK: call void @llvm.memcpy
define void @copyOfLanes(ptr %p, ptr %q, i32 %x) {
  store <2 x i16> <i16 1, i16 poison>, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@copyOntoItself(
; CHECK-NEXT: ret void
define void @copyOntoItself(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 %n, i1 false)
  ret void
}

; The accesses must happen.
; CHECK-LABEL: define {{.*}}@volatileCopy(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 4, i1 true)
define void @volatileCopy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 4, i1 true)
  ret void
}

; The size is not known.
; CHECK-LABEL: define {{.*}}@variableCopy(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
define void @variableCopy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

; No register holds it.
; CHECK-LABEL: define {{.*}}@largeCopy(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 16, i1 false)
define void @largeCopy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 16, i1 false)
  ret void
}

; No register fits it.
; CHECK-LABEL: define {{.*}}@oddCopy(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
define void @oddCopy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}

; sroa does better with the slots' own types.
; CHECK-LABEL: define {{.*}}@copyBetweenSlots(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 4, i1 false)
define void @copyBetweenSlots(ptr %p, ptr %q, i64 %n) {
  %a = alloca float
  %b = alloca float
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@smallFill(
; CHECK-NEXT: store i16 257
define void @smallFill(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}

; The byte is not known.
; CHECK-LABEL: define {{.*}}@variableFill(
; CHECK: call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 4, i1 false)
define void @variableFill(ptr %p, i8 %b) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@libraryCopy(
; CHECK-NEXT: call void @llvm.memcpy
; CHECK-NEXT: ret ptr %p
define ptr @libraryCopy(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @memcpy(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}

; The destination cannot stand for the result.
; CHECK-LABEL: define {{.*}}@resultInOtherSpace(
; CHECK: %r = call ptr @memmove(ptr addrspace(1) %p, ptr %q, i64 %n)
; CHECK-NEXT: ret ptr %r
define ptr @resultInOtherSpace(ptr addrspace(1) %p, ptr %q, i64 %n) {
  %r = call ptr @memmove(ptr addrspace(1) %p, ptr %q, i64 %n)
  ret ptr %r
}

; The ret must name the call.
; CHECK-LABEL: define {{.*}}@mustTail(
; CHECK: %r = musttail call ptr @memcpy(ptr %p, ptr %q, i64 %n)
; CHECK-NEXT: ret ptr %r
define ptr @mustTail(ptr %p, ptr %q, i64 %n) {
  %r = musttail call ptr @memcpy(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}

; CHECK-LABEL: define {{.*}}@freeOfNull(
; CHECK-NEXT: ret void
define void @freeOfNull(ptr %p, ptr %q, i64 %n) {
  call void @free(ptr null)
  ret void
}

; It may not be null.
; CHECK-LABEL: define {{.*}}@freeOfPointer(
; CHECK: call void @free(ptr %p)
define void @freeOfPointer(ptr %p, ptr %q, i64 %n) {
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@assumesTrue(
; CHECK-NEXT: ret void
define void @assumesTrue(ptr %p, ptr %q, i64 %n) {
  call void @llvm.assume(i1 true)
  ret void
}

; Later passes learn from it.
; CHECK-LABEL: define {{.*}}@assumesCondition(
; CHECK: call void @llvm.assume(i1 %c)
define void @assumesCondition(i1 %c) {
  call void @llvm.assume(i1 %c)
  ret void
}

; The bundle says something.
; CHECK-LABEL: define {{.*}}@assumesByBundle(
; CHECK: call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
define void @assumesByBundle(ptr %p, ptr %q, i64 %n) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  ret void
}

; CHECK-LABEL: define {{.*}}@comparesNothing(
; CHECK: ret i32 0{{$}}
define i32 @comparesNothing(ptr %p, ptr %q, i64 %n) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 0)
  ret i32 %r
}

; The bytes may differ.
; CHECK-LABEL: define {{.*}}@comparesMemory(
; CHECK: %r = call i32 @memcmp(ptr %p, ptr %q, i64 %n)
; CHECK-NEXT: ret i32 %r
define i32 @comparesMemory(ptr %p, ptr %q, i64 %n) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 %n)
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@knownLength(
; CHECK: ret i64 2{{$}}
define i64 @knownLength(ptr %p, ptr %q, i64 %n) {
  %r = call i64 @strlen(ptr @text)
  ret i64 %r
}

; The string is not known.
; CHECK-LABEL: define {{.*}}@unknownLength(
; CHECK: %r = call i64 @strlen(ptr %p)
; CHECK-NEXT: ret i64 %r
define i64 @unknownLength(ptr %p, ptr %q, i64 %n) {
  %r = call i64 @strlen(ptr %p)
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@knownOrder(
; CHECK: ret i32 -1{{$}}
define i32 @knownOrder(ptr %p, ptr %q, i64 %n) {
  %r = call i32 @strcmp(ptr @text, ptr @other)
  ret i32 %r
}

; The string is not known.
; CHECK-LABEL: define {{.*}}@unknownFirst(
; CHECK: %r = call i32 @strcmp(ptr %p, ptr @other)
; CHECK-NEXT: ret i32 %r
define i32 @unknownFirst(ptr %p, ptr %q, i64 %n) {
  %r = call i32 @strcmp(ptr %p, ptr @other)
  ret i32 %r
}

; The string is not known.
; CHECK-LABEL: define {{.*}}@unknownSecond(
; CHECK: %r = call i32 @strcmp(ptr @text, ptr %p)
; CHECK-NEXT: ret i32 %r
define i32 @unknownSecond(ptr %p, ptr %q, i64 %n) {
  %r = call i32 @strcmp(ptr @text, ptr %p)
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@knownString(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %p, ptr @text, i64 3
define ptr @knownString(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @strcpy(ptr %p, ptr @text)
  ret ptr %r
}

; The string is not known.
; CHECK-LABEL: define {{.*}}@unknownString(
; CHECK: %r = call ptr @strcpy(ptr %p, ptr %q)
; CHECK-NEXT: ret ptr %r
define ptr @unknownString(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @strcpy(ptr %p, ptr %q)
  ret ptr %r
}
