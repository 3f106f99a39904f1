; Two instructions are one only if they agree in all but their promises.
; RUN: miniopt -early-cse %s | %valid | %keeps %s
; RUN: miniopt -gvn %s | %valid | %keeps %s
; RUN: miniopt -early-cse %s | FileCheck %s
; LLVM 14 marks a coroutine with a string.
; RUN: sed 's/presplitcoroutine {/"coroutine.presplit"="0" {/' %s | miniopt -early-cse | %keeps %s

declare i32 @pure(i32) memory(none) nounwind willreturn
declare i32 @writes()
declare void @mayNotReturn() memory(none)

define void @swappedSum(i32 %x, i32 %y) {
  %first = add i32 %x, %y
  %gone = add i32 %y, %x
  ret void
}

define void @swappedDifference(i32 %x, i32 %y) {
  %first = sub i32 %x, %y
  %kept = sub i32 %y, %x
  ret void
}

define void @mirroredCompare(i32 %x, i32 %y) {
  %first = icmp slt i32 %x, %y
  %gone = icmp sgt i32 %y, %x
  ret void
}

define void @swappedCompare(i32 %x, i32 %y) {
  %first = icmp slt i32 %x, %y
  %kept = icmp slt i32 %y, %x
  ret void
}

define void @otherPredicate(i32 %x, i32 %y) {
  %first = icmp slt i32 %x, %y
  %kept = icmp ult i32 %x, %y
  ret void
}

define void @otherStep(ptr %p) {
  %first = getelementptr i8, ptr %p, i64 1
  %kept = getelementptr i32, ptr %p, i64 1
  ret void
}

define void @otherPromiseOfCall(i32 %x, i32 %y) {
  %first = call range(i32 0, 2) i32 @pure(i32 %x)
  %kept = call i32 @pure(i32 %x)
  ret void
}

define void @pureCall(i32 %x, i32 %y) {
  %first = call i32 @pure(i32 %x)
  %gone = call i32 @pure(i32 %x)
  ret void
}

; It may have woken up on another thread.
define void @coroutine(i32 %x, i32 %y) presplitcoroutine {
  %first = call i32 @pure(i32 %x)
  %kept = call i32 @pure(i32 %x)
  ret void
}

define void @writingCall() {
  %first = call i32 @writes()
  %kept = call i32 @writes()
  ret void
}

define void @slots() {
  %first = alloca i32
  %kept = alloca i32
  ret void
}

define void @volatileLoads(ptr %p) {
  %first = load volatile i32, ptr %p
  %kept = load volatile i32, ptr %p
  ret void
}

define i32 @volatileAfterStore(ptr %p) {
  store i32 1, ptr %p
  %kept = load volatile i32, ptr %p
  ret i32 %kept
}

define i32 @afterVolatileStore(ptr %p) {
  store volatile i32 1, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @otherAddress(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %kept = load i32, ptr %q
  ret i32 %kept
}

define i32 @otherType(ptr %p) {
  store i8 1, ptr %p
  %kept = load i32, ptr %p
  ret i32 %kept
}

define i32 @otherArm(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %left, label %right
left:
  %kept.left = add i32 %x, %y
  ret i32 %kept.left
right:
  %kept.right = add i32 %x, %y
  ret i32 %kept.right
}

define i32 @crossedPhis(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %first = phi i32 [ %x, %0 ], [ %y, %left ]
  %kept = phi i32 [ %x, %left ], [ %y, %0 ]
  %sum = add i32 %first, %kept
  ret i32 %sum
}

; CHECK-LABEL: @commonPromises(
; CHECK-NEXT: %first = add nuw i32
; CHECK-NEXT: %loaded = load i32, ptr %p, !noundef !{{[0-9]+$}}
define void @commonPromises(i32 %x, i32 %y, ptr %p) {
  %first = add nuw nsw i32 %x, %y
  %gone = add nuw i32 %x, %y
  %loaded = load i32, ptr %p, !range !0, !noundef !1
  %gone.load = load i32, ptr %p, !noundef !1
  ret void
}

; CHECK-LABEL: @storedValueIsNotMerged(
; CHECK-NEXT: %seen = load atomic volatile i32, ptr %p acquire, align 4, !range
define i32 @storedValueIsNotMerged(ptr %p, ptr %q) {
  %seen = load atomic volatile i32, ptr %p acquire, align 4, !range !0
  store i32 %seen, ptr %q
  %gone = load i32, ptr %q
  ret i32 %gone
}

; CHECK-LABEL: @twoEffects(
; CHECK-COUNT-2: call void @mayNotReturn
define void @twoEffects() {
  call void @mayNotReturn()
  call void @mayNotReturn()
  ret void
}

; Fifty expressions are more than the table starts with room for.
define void @tableGrows(i32 %x) {
  %v0 = add i32 %x, 1
  %v1 = add i32 %x, 2
  %v2 = add i32 %x, 3
  %v3 = add i32 %x, 4
  %v4 = add i32 %x, 5
  %v5 = add i32 %x, 6
  %v6 = add i32 %x, 7
  %v7 = add i32 %x, 8
  %v8 = add i32 %x, 9
  %v9 = add i32 %x, 10
  %v10 = add i32 %x, 11
  %v11 = add i32 %x, 12
  %v12 = add i32 %x, 13
  %v13 = add i32 %x, 14
  %v14 = add i32 %x, 15
  %v15 = add i32 %x, 16
  %v16 = add i32 %x, 17
  %v17 = add i32 %x, 18
  %v18 = add i32 %x, 19
  %v19 = add i32 %x, 20
  %v20 = add i32 %x, 21
  %v21 = add i32 %x, 22
  %v22 = add i32 %x, 23
  %v23 = add i32 %x, 24
  %v24 = add i32 %x, 25
  %v25 = add i32 %x, 26
  %v26 = add i32 %x, 27
  %v27 = add i32 %x, 28
  %v28 = add i32 %x, 29
  %v29 = add i32 %x, 30
  %v30 = add i32 %x, 31
  %v31 = add i32 %x, 32
  %v32 = add i32 %x, 33
  %v33 = add i32 %x, 34
  %v34 = add i32 %x, 35
  %v35 = add i32 %x, 36
  %v36 = add i32 %x, 37
  %v37 = add i32 %x, 38
  %v38 = add i32 %x, 39
  %v39 = add i32 %x, 40
  %v40 = add i32 %x, 41
  %v41 = add i32 %x, 42
  %v42 = add i32 %x, 43
  %v43 = add i32 %x, 44
  %v44 = add i32 %x, 45
  %v45 = add i32 %x, 46
  %gone0 = add i32 %x, 1
  %gone1 = add i32 %x, 7
  %gone2 = add i32 %x, 13
  %gone3 = add i32 %x, 19
  %gone4 = add i32 %x, 25
  %gone5 = add i32 %x, 31
  %gone6 = add i32 %x, 37
  %gone7 = add i32 %x, 43
  ret void
}

; So many loads of one address are bound to meet in the table.
define void @manyStatesOfMemory(ptr %p) {
  %kept0 = load i32, ptr %p
  fence acquire
  %kept1 = load i32, ptr %p
  fence acquire
  %kept2 = load i32, ptr %p
  fence acquire
  %kept3 = load i32, ptr %p
  fence acquire
  %kept4 = load i32, ptr %p
  fence acquire
  %kept5 = load i32, ptr %p
  fence acquire
  %kept6 = load i32, ptr %p
  fence acquire
  %kept7 = load i32, ptr %p
  fence acquire
  %kept8 = load i32, ptr %p
  fence acquire
  %kept9 = load i32, ptr %p
  fence acquire
  %kept10 = load i32, ptr %p
  fence acquire
  %kept11 = load i32, ptr %p
  fence acquire
  %kept12 = load i32, ptr %p
  fence acquire
  %kept13 = load i32, ptr %p
  fence acquire
  %kept14 = load i32, ptr %p
  fence acquire
  %kept15 = load i32, ptr %p
  fence acquire
  %kept16 = load i32, ptr %p
  fence acquire
  %kept17 = load i32, ptr %p
  fence acquire
  %kept18 = load i32, ptr %p
  fence acquire
  %kept19 = load i32, ptr %p
  fence acquire
  %kept20 = load i32, ptr %p
  fence acquire
  %kept21 = load i32, ptr %p
  fence acquire
  %kept22 = load i32, ptr %p
  fence acquire
  %kept23 = load i32, ptr %p
  fence acquire
  %kept24 = load i32, ptr %p
  fence acquire
  %kept25 = load i32, ptr %p
  fence acquire
  %kept26 = load i32, ptr %p
  fence acquire
  %kept27 = load i32, ptr %p
  fence acquire
  %kept28 = load i32, ptr %p
  fence acquire
  %kept29 = load i32, ptr %p
  fence acquire
  %kept30 = load i32, ptr %p
  fence acquire
  %kept31 = load i32, ptr %p
  fence acquire
  %kept32 = load i32, ptr %p
  fence acquire
  %kept33 = load i32, ptr %p
  fence acquire
  %kept34 = load i32, ptr %p
  fence acquire
  %kept35 = load i32, ptr %p
  fence acquire
  %kept36 = load i32, ptr %p
  fence acquire
  %kept37 = load i32, ptr %p
  fence acquire
  %kept38 = load i32, ptr %p
  fence acquire
  %kept39 = load i32, ptr %p
  fence acquire
  %kept40 = load i32, ptr %p
  fence acquire
  %kept41 = load i32, ptr %p
  fence acquire
  %kept42 = load i32, ptr %p
  fence acquire
  %kept43 = load i32, ptr %p
  fence acquire
  %kept44 = load i32, ptr %p
  fence acquire
  %kept45 = load i32, ptr %p
  fence acquire
  %kept46 = load i32, ptr %p
  fence acquire
  %kept47 = load i32, ptr %p
  fence acquire
  %kept48 = load i32, ptr %p
  fence acquire
  %kept49 = load i32, ptr %p
  fence acquire
  %kept50 = load i32, ptr %p
  fence acquire
  %kept51 = load i32, ptr %p
  fence acquire
  %kept52 = load i32, ptr %p
  fence acquire
  %kept53 = load i32, ptr %p
  fence acquire
  %kept54 = load i32, ptr %p
  fence acquire
  %kept55 = load i32, ptr %p
  fence acquire
  %kept56 = load i32, ptr %p
  fence acquire
  %kept57 = load i32, ptr %p
  fence acquire
  ret void
}

!0 = !{i32 0, i32 2}
!1 = !{}
