; With this threshold a callee of several blocks may cost as much as two calls, and in a loop as much as three.
; RUN: miniopt -passes='inline<threshold=6;favour-loops>' %s | %valid | FileCheck %s
@sink = global i32 0
@table = constant [2 x i1] [i1 true, i1 false]
@variable = global [2 x i1] [i1 true, i1 false]
declare void @use(...)
declare void @abort() noreturn
declare void @llvm.assume(i1)
declare i32 @llvm.eh.typeid.for.p0(ptr)

define void @costlyIf(i1 %c) {
  br i1 %c, label %costly, label %end
costly:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  br label %end
end:
  ret void
}

define void @wrapper(i1 %c) {
  call void @costlyIf(i1 %c)
  ret void
}

; CHECK-LABEL: @broughtAlong(
; CHECK-NEXT: call void @costlyIf(i1 %c)
; CHECK-NOT: call
; CHECK: ret void
define void @broughtAlong(i1 %c) {
  call void @wrapper(i1 %c)
  call void @wrapper(i1 false)
  ret void
}

define void @looksUp(ptr %table, i64 %index) {
  %entry = getelementptr i1, ptr %table, i64 %index
  %c = load i1, ptr %entry
  call void @costlyIf(i1 %c)
  ret void
}

define void @looksUpVolatile(ptr %table) {
  %c = load volatile i1, ptr %table
  call void (...) @use(i1 %c)
  ret void
}

; CHECK-LABEL: @constantTable(
; CHECK-NEXT: getelementptr i1, ptr @variable
; CHECK-NEXT: load i1
; CHECK-NEXT: call void @costlyIf(i1 %
; CHECK-NEXT: getelementptr i1, ptr @table, i64 %i
; CHECK-NEXT: load i1
; CHECK-NEXT: call void @costlyIf(i1 %
; CHECK-NEXT: load volatile i1, ptr @table
; CHECK-NOT: load
; CHECK: call void @costlyIf(i1 true)
define void @constantTable(i64 %i) {
  call void @looksUp(ptr @variable, i64 1)
  call void @looksUp(ptr @table, i64 %i)
  call void @looksUpVolatile(ptr @table)
  call void @looksUp(ptr @table, i64 0)
  ret void
}

define i32 @chooses(i1 %first, i1 %second) {
  br i1 %first, label %inner, label %end
inner:
  br i1 %second, label %last, label %end
last:
  br label %end
end:
  %r = phi i32 [ 1, %0 ], [ 2, %inner ], [ 3, %last ]
  ret i32 %r
}

; CHECK-LABEL: @knownPhi(
; CHECK: call void (...) @use(i32 1, i32 2, i32 %r.i)
define void @knownPhi(i1 %x) {
  %a = call i32 @chooses(i1 false, i1 %x)
  %b = call i32 @chooses(i1 true, i1 false)
  %c = call i32 @chooses(i1 true, i1 %x)
  call void (...) @use(i32 %a, i32 %b, i32 %c)
  ret void
}

define void @checks(i1 %fails) {
  br i1 %fails, label %failure, label %end
failure:
  call void (...) @use()
  call void (...) @use()
  call void @abort()
  unreachable
end:
  ret void
}

define void @seldom(i1 %c) {
  br i1 %c, label %costly, label %end, !prof !{!"branch_weights", i32 1, i32 2000}
costly:
  call void (...) @use()
  call void (...) @use()
  call void (...) @use()
  br label %end
end:
  ret void
}

; Cold blocks count for half, except at a call that is cold itself.
; CHECK-LABEL: @coldBlocks(
; CHECK-NOT: call void @checks
; CHECK-NOT: call void @seldom
; CHECK: rare:
; CHECK-NEXT: call void @checks
define void @coldBlocks(i1 %c) {
  call void @checks(i1 %c)
  call void @seldom(i1 %c)
  br i1 %c, label %end, label %rare, !prof !{!"branch_weights", i32 2000, i32 1}
rare:
  call void @checks(i1 %c)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @slowPath(
; CHECK-NOT: call void @costlyIf
; CHECK: sometimes:
; CHECK-NEXT: call void @costlyIf
define void @slowPath(i1 %c, i1 %again) {
  br label %loop
loop:
  call void @costlyIf(i1 %c)
  br i1 %c, label %sometimes, label %latch
sometimes:
  call void @costlyIf(i1 %c)
  br label %latch
latch:
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @readsClosure(ptr %closure) {
  %captured = load ptr, ptr %closure
  call void (...) @use()
  call void (...) @use()
  store i32 1, ptr %captured
  store i32 2, ptr %captured
  store i32 3, ptr %captured
  store i32 4, ptr %captured
  br label %end
end:
  ret void
}

; CHECK-LABEL: @nestedSlot(
; CHECK: store ptr @sink
; CHECK-NEXT: call void @readsClosure
; CHECK-NOT: call void @readsClosure
define void @nestedSlot() {
  %local = alloca i32
  %closure = alloca ptr
  store ptr @sink, ptr %closure
  call void @readsClosure(ptr %closure)
  store ptr %local, ptr %closure
  call void @readsClosure(ptr %closure)
  ret void
}

define void @passesOn(ptr %written, ptr %passed) {
  store i32 1, ptr %written
  store i32 2, ptr %written
  store i32 3, ptr %written
  call void (...) @use(ptr %passed)
  call void (...) @use()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @slotStaysInMemory(
; CHECK: call void @passesOn(ptr %a, ptr %a)
; CHECK-NOT: call void @passesOn
define void @slotStaysInMemory() {
  %a = alloca i32
  %b = alloca i32
  call void @passesOn(ptr %a, ptr %a)
  call void @passesOn(ptr %a, ptr %b)
  ret void
}

define void @callsBack(ptr %f) {
  call void (...) @use()
  call void (...) @use()
  call void %f()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @becomesDirect(
; CHECK-NEXT: call void @callsBack(ptr %f)
; CHECK-NOT: @callsBack
define void @becomesDirect(ptr %f) {
  call void @callsBack(ptr %f)
  call void @callsBack(ptr @abort)
  ret void
}

define i32 @assumes(i32 %x) {
  call void (...) @use()
  call void (...) @use()
  %low = and i32 %x, 3
  %c = icmp eq i32 %low, 0
  call void @llvm.assume(i1 %c)
  br label %end
end:
  ret i32 %x
}

define i32 @typeNumber() {
  %n = call i32 @llvm.eh.typeid.for.p0(ptr @sink)
  ret i32 %n
}

; CHECK-LABEL: @free(
; CHECK: call void @llvm.assume
; CHECK: call i32 @llvm.eh.typeid.for
define void @free(i32 %x) {
  call i32 @assumes(i32 %x)
  call i32 @typeNumber()
  ret void
}
