; What the walk over a callee folds, and what it takes to be free. A call with one argument saves 7.
; RUN: miniopt -inline --explain %s 2> %t | %valid | FileCheck %s
; RUN: FileCheck %s --check-prefix=COST < %t
target triple = "x86_64-unknown-linux-gnu"
@g = global i32 0
@table = constant [2 x i32] [i32 5, i32 6]
declare void @a()
declare void @use(...)
declare i1 @test()
declare void @llvm.assume(i1)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

; --- What is folded

define i32 @losesOneOfTwoEdges(i1 %known, i1 %c) {
entry:
  br i1 %known, label %detour, label %test
detour:
  br label %test
test:
  br i1 %c, label %arm, label %end
arm:
  br label %end
end:
  %r = phi i32 [ 1, %test ], [ 2, %arm ]
  ret i32 %r
}

; CHECK-LABEL: @blockStaysAlive(
; CHECK: phi i32 [ 1, %{{.*}} ], [ 2, %
define i32 @blockStaysAlive(i1 %c) {
  %r = call i32 @losesOneOfTwoEdges(i1 true, i1 %c)
  ret i32 %r
}

define i32 @losesEdgeBeforePhi(i1 %known, i1 %c) {
entry:
  br i1 %c, label %test, label %end
test:
  br i1 %known, label %detour, label %arm
detour:
  br label %arm
arm:
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %arm ]
  ret i32 %r
}

; CHECK-LABEL: @entryStaysAlive(
; CHECK: phi i32 [ 1, %{{.*}} ], [ 2, %
define i32 @entryStaysAlive(i1 %c) {
  %r = call i32 @losesEdgeBeforePhi(i1 true, i1 %c)
  ret i32 %r
}

define void @storesTile(ptr %p) {
entry:
  br label %next
next:
  %tile = phi x86_amx [ undef, %entry ]
  call void @llvm.x86.tilestored64.internal(i16 8, i16 8, ptr %p, i64 64, x86_amx %tile)
  ret void
}

; CHECK-LABEL: @tileIsNoOperand(
; CHECK: phi x86_amx
define void @tileIsNoOperand(ptr %p) { call void @storesTile(ptr %p)  ret void }

define i32 @indexIsAnAddress(i64 %unused) {
  %entry = getelementptr i32, ptr @table, i64 ptrtoint (ptr @g to i64)
  %x = load i32, ptr %entry
  ret i32 %x
}

; CHECK-LABEL: @indexIsNoParameter(
; CHECK: load i32
define i32 @indexIsNoParameter() {
  %x = call i32 @indexIsAnAddress(i64 1)
  ret i32 %x
}

define i32 @seventeenDeadEdges(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %dead  i32 2, label %dead  i32 3, label %dead  i32 4, label %dead  i32 5, label %dead  i32 6, label %dead
    i32 7, label %dead  i32 8, label %dead  i32 9, label %dead  i32 10, label %dead  i32 11, label %dead  i32 12, label %dead
    i32 13, label %dead  i32 14, label %dead  i32 15, label %dead  i32 16, label %dead  i32 17, label %dead ]
dead:
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %dead ]
  %sum = add i32 %r, 1
  ret i32 %sum
}

; CHECK-LABEL: @tooManyEdgesToCount(
; CHECK: add i32
define i32 @tooManyEdgesToCount() {
  %r = call i32 @seventeenDeadEdges(i32 0)
  ret i32 %r
}

; --- Counting that ends early

; The bonus in the cold block makes the size so far less than the cost that ended the count.
define void @bonusWhenCold(ptr %f, i1 %c) {
  br i1 %c, label %seldom, label %often, !prof !{!"branch_weights", i32 1, i32 2000}
seldom:
  call void %f()
  ret void
often:
  call void @a()  call void @a()  call void @a()  call void @a()
  br label %end
end:
  ret void
}

define void @bonusTooLate(ptr %f) {
  call void @a()  call void @a()  call void @a()
  call void %f()
  ret void
}

; CHECK-LABEL: @halfCounted(
; CHECK-NEXT: call void @bonusWhenCold(
; CHECK-NEXT: call void @bonusTooLate(
define void @halfCounted(i1 %c) optsize {
  call void @bonusWhenCold(ptr @a, i1 %c)
  call void @bonusTooLate(ptr @a)
  ret void
}

; --- Costs

define void @assumesResult() { %c = call i1 @test()  call void @llvm.assume(i1 %c)  ret void }
define void @alwaysFails() { call void @a()  call void @a()  unreachable }
define void @callsBackTwice(ptr %f) { call void %f()  call void %f()  ret void }
define void @passesOnlyConstant(ptr %p) { store i32 1, ptr %p  call void (...) @use(i32 1)  ret void }

define void @evenOdds(i1 %c) {
  br i1 %c, label %arm, label %end, !prof !{!"branch_weights", i32 1, i32 1}
arm:
  call void @a()
  ret void
end:
  ret void
}

; Only the weights of a branch are read.
define void @switchOdds(i32 %x) {
  switch i32 %x, label %arm [ i32 0, label %end ], !prof !{!"branch_weights", i32 1, i32 2000}
arm:
  call void @a()
  ret void
end:
  ret void
}

; COST-DAG: @assumesResult is inlined, at a cost of 0 with
; COST-DAG: @alwaysFails is inlined, at a cost of 6 with
; COST-DAG: @callsBackTwice is inlined, at a cost of -15 with
; COST-DAG: @passesOnlyConstant is inlined, at a cost of 0 with
; COST-DAG: @evenOdds is inlined, at a cost of 0 with
; COST-DAG: @switchOdds is inlined, at a cost of 2 with
define void @costs(i1 %c, i32 %x) {
  %local = alloca i32
  call void @assumesResult()
  call void @alwaysFails()
  call void @callsBackTwice(ptr @a)
  call void @passesOnlyConstant(ptr %local)
  call void @evenOdds(i1 %c)
  call void @switchOdds(i32 %x)
  ret void
}

; --- The bonus for finding a local in another

define void @findsLocal(ptr %closure) { load ptr, ptr %closure  ret void }
define void @findsNothing(ptr %closure) { load ptr, ptr %closure  ret void }
define void @readsNoLocal(ptr %closure) { load ptr, ptr %closure  ret void }
define void @readsNumber(ptr %closure) { load i64, ptr %closure  ret void }
define void @readsCopy(ptr byval(ptr) %closure) { load ptr, ptr %closure  ret void }
define void @readsElement(ptr %closure, i64 %i) {
  %element = getelementptr ptr, ptr %closure, i64 %i
  load ptr, ptr %element
  ret void
}

; COST-DAG: @findsLocal is inlined, at a cost of -12 with
; COST-DAG: @findsNothing is inlined, at a cost of -7 with
; COST-DAG: @readsNoLocal is inlined, at a cost of -6 with
; COST-DAG: @readsNumber is inlined, at a cost of -7 with
; COST-DAG: @readsCopy is inlined, at a cost of -7 with
; COST-DAG: @readsElement is inlined, at a cost of -8 with
define void @closures(ptr %outside) {
  %local = alloca i32
  %closure = alloca [2 x ptr]
  call void @findsNothing(ptr %closure)
  store ptr %local, ptr %closure
  call void @readsNumber(ptr %closure)
  call void @readsCopy(ptr byval(ptr) %closure)
  call void @readsElement(ptr %closure, i64 1)
  store ptr %local, ptr %outside
  call void @readsNoLocal(ptr %outside)
  ; The guess looks only at stores of pointers.
  store i64 0, ptr %closure
  load ptr, ptr %closure
  call void @findsLocal(ptr %closure)
  ret void
}
