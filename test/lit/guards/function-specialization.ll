; RUN: miniopt -function-specialization --respect-optnone %s | %valid | FileCheck %s
@sink = global i32 0
@table = global [4 x i32] zeroinitializer
@otherName = alias void (ptr), ptr @withPersonality
declare void @a()
declare i1 @test()
declare void @use(i32)
declare void @useWith(i32, ptr)
declare void @variadic(...)
declare i32 @personality(...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @withPersonality(ptr %f) personality ptr @personality { call void %f()  ret void }
define void @unoptimized(ptr %f) noinline optnone { call void %f()  ret void }

; CHECK-LABEL: @whatIsCopied(
; CHECK-NEXT: call void @withPersonality.specialized(
; CHECK-NEXT: call void @unoptimized(
; CHECK-NEXT: call void @otherName(
; CHECK-NEXT: call i32 @withPersonality(
; CHECK-NEXT: ret ptr @withPersonality{{$}}
define ptr @whatIsCopied() {
  call void @withPersonality(ptr @a)
  call void @unoptimized(ptr @a)
  call void @otherName(ptr @a)
  call i32 @withPersonality(ptr @a)
  ret ptr @withPersonality
}

; --- Uses that a constant does not make cheaper

define void @dividesOnce(i32 %n, i32 %x) { udiv i32 %x, %n  ret void }
define void @fillsWithIt(i8 %n, ptr %p, i64 %size) { call void @llvm.memset.p0.i64(ptr %p, i8 %n, i64 %size, i1 false)  ret void }
define void @passesToUnknown(i32 %n, ptr %f) { call void %f(i32 %n)  call void (...) @variadic(i32 %n)  ret void }

define void @inLoop(i32 %dividend, i32 %index, i32 %far, i128 %wide, i32 %usedTwice, i32 %chooses, i1 %flag) {
  br label %loop
loop:
  %x = load i32, ptr @sink
  udiv i32 %dividend, %x
  %entry = getelementptr i32, ptr @table, i32 %index
  %loaded = load i32, ptr %entry
  udiv i32 %x, %loaded
  %step1 = add i32 %far, 1
  %step2 = add i32 %step1, 1
  %step3 = add i32 %step2, 1
  %step4 = add i32 %step3, 1
  udiv i32 %x, %step4
  %x128 = zext i32 %x to i128
  udiv i128 %x128, %wide
  %twice = icmp ult i32 %x, %usedTwice
  and i1 %twice, %twice
  %less = icmp ult i32 %x, %chooses
  %chosen = select i1 %less, i1 %twice, i1 false
  %again = and i1 %chosen, %flag
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @boundsOuterLoop(i32 %n) {
  br label %outer
outer:
  br label %inner
inner:
  %more = call i1 @test()
  br i1 %more, label %inner, label %latch
latch:
  %x = load i32, ptr @sink
  %again = icmp ult i32 %x, %n
  br i1 %again, label %outer, label %end
end:
  ret void
}

; --- What is no setting of a recursion

define void @passesItself(i32 %n) { call void @useWith(i32 %n, ptr @passesItself)  ret void }
define ptr @returnsItself(i32 %n) { call void @use(i32 %n)  ret ptr @returnsItself }
define void @callsAsOtherType(i32 %n) { call void @use(i32 %n)  call i32 @callsAsOtherType(i32 %n)  ret void }

define void @flipsSomethingElse(i32 %replaced, i32 %mixed, i32 %swapped, i32 %x) {
  call void (...) @variadic(i32 %replaced, i32 %mixed, i32 %swapped)
  %mix = xor i32 %mixed, %x
  %other = xor i32 %x, 1
  call void @flipsSomethingElse(i32 %x, i32 %mix, i32 %other, i32 %replaced)
  call void @flipsSomethingElse(i32 %x, i32 %mix, i32 %other, i32 %replaced)
  ret void
}

; CHECK-LABEL: @nothingPays(
; CHECK-NOT: specialized
; CHECK: ret void
define void @nothingPays(i32 %x, ptr %p, i64 %size) {
  call void @dividesOnce(i32 3, i32 %x)
  call void @fillsWithIt(i8 3, ptr %p, i64 %size)
  call void @passesToUnknown(i32 3, ptr %p)
  call void @inLoop(i32 3, i32 3, i32 3, i128 3, i32 3, i32 3, i1 true)
  call void @boundsOuterLoop(i32 3)
  call void @passesItself(i32 3)
  call ptr @returnsItself(i32 3)
  call void @callsAsOtherType(i32 3)
  call void @flipsSomethingElse(i32 3, i32 3, i32 3, i32 %x)
  ret void
}
