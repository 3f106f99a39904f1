; RUN: miniopt -licm %s | %valid | FileCheck %s
; LLVM 14 marks a coroutine with a string.
; RUN: sed 's/presplitcoroutine {/"coroutine.presplit"="0" {/' %s | miniopt -licm | FileCheck %s
target triple = "i386-pc-linux-gnu"
@g = global i32 0
@other = global i32 0
@fixed = external constant i32
declare void @use(...)
declare void @may_exit() memory(none)
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice
declare i32 @pure(i32) memory(none) nounwind willreturn speculatable
declare i32 @writes() nounwind willreturn
declare i32 @throws() memory(none) willreturn
declare i32 @hangs() memory(none) nounwind
declare void @nothing() memory(none) nounwind willreturn
declare i32 @reads_all() memory(read) nounwind willreturn
declare i32 @reads_global() memory(read, inaccessiblemem: none) nounwind willreturn
declare i32 @reads_hidden() memory(inaccessiblemem: read) nounwind willreturn
declare i32 @reads_through(ptr) memory(argmem: read) nounwind willreturn
declare i32 @reads_lanes(<2 x ptr>) memory(argmem: read) nounwind willreturn
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; What writes, unwinds or has no result stays.
; CHECK-LABEL: @effects(
; CHECK: loop:
; CHECK: @nothing()
; CHECK: @throws()
; CHECK: alloca
define void @effects(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @nothing()
  %thrown = call i32 @throws()
  %slot = alloca i32
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; It writes in every round.
; CHECK-LABEL: @write_stays(
; CHECK: loop:
; CHECK: @writes()
define void @write_stays(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %w = call i32 @writes()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A coroutine may wake up on another thread. Arithmetic still moves.
; CHECK-LABEL: @coroutine(
; CHECK: mul
; CHECK: loop:
; CHECK: @pure
define void @coroutine(i32 %a, i32 %b, i64 %n) presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @pure(i32 %a)
  %product = mul i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; setjmp adds edges that are not seen.
; CHECK-LABEL: @returns_twice(
; CHECK: loop:
; CHECK: mul
define void @returns_twice(i32 %a, i32 %b, i64 %n, ptr %p) {
entry:
  %again = call i32 @setjmp(ptr %p)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %product = mul i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A pragma forbids it.
; CHECK-LABEL: @disabled(
; CHECK: loop:
; CHECK: mul
define void @disabled(i32 %a, i32 %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %product = mul i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !5
end:
  ret void
}

; Nothing is seen before a call that may not return.
; CHECK-LABEL: @hangs_first(
; CHECK: @hangs
; CHECK: loop:
define void @hangs_first(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @hangs()
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The store must happen first, but need not before a division.
; CHECK-LABEL: @hangs_after_store(
; CHECK: sdiv
; CHECK: loop:
; CHECK: @hangs
define void @hangs_after_store(i32 %a, i32 %b, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %ratio = sdiv i32 %a, %b
  %same = add i64 %i, 0
  br label %latch
latch:
  %v = call i32 @hangs()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; So must the stores of an inner loop.
; CHECK-LABEL: @hangs_after_inner_store(
; CHECK: after:
; CHECK: @hangs
define void @hangs_after_inner_store(i64 %n, ptr %p, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %after ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %body ]
  %done = icmp sge i64 %j, %x
  br i1 %done, label %after, label %body
body:
  %at = getelementptr i8, ptr %p, i64 %j
  store i8 0, ptr %at
  %k = add nsw i64 %j, 1
  br label %inner
after:
  %v = call i32 @hangs()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The inner loop ends, so the division is reached.
; CHECK-LABEL: @after_inner_loop(
; CHECK: sdiv
; CHECK: loop:
define void @after_inner_loop(i32 %a, i32 %b, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %after ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %body ]
  %done = icmp sge i64 %j, %x
  br i1 %done, label %after, label %body
body:
  %k = add nsw i64 %j, 1
  br label %inner
after:
  %ratio = sdiv i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The body of the inner loop may end the program before the division.
; CHECK-LABEL: @inner_loop_may_exit(
; CHECK: after:
; CHECK: sdiv
define void @inner_loop_may_exit(i32 %a, i32 %b, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %after ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %body ]
  %done = icmp sge i64 %j, %x
  br i1 %done, label %after, label %body
body:
  call void @may_exit()
  %k = add nsw i64 %j, 1
  br label %inner
after:
  %ratio = sdiv i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; It may never get there.
; CHECK-LABEL: @inner_loop_may_not_end(
; CHECK: after:
; CHECK: sdiv
define void @inner_loop_may_not_end(i32 %a, i32 %b, i64 %n, i64 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %after ]
  br label %inner
inner:
  %j = phi i64 [ 0, %loop ], [ %k, %body ]
  %v = mul i64 %j, %j
  %done = icmp eq i64 %v, %x
  br i1 %done, label %after, label %body
body:
  %k = add nsw i64 %j, 1
  br label %inner
after:
  %ratio = sdiv i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor need this cycle end.
; CHECK-LABEL: @irreducible(
; CHECK: after:
; CHECK: sdiv
define void @irreducible(i32 %a, i32 %b, i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %after ]
  br i1 %c, label %one, label %two
one:
  br label %two
two:
  br i1 %d, label %one, label %after
after:
  %ratio = sdiv i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The loop may be left first.
; CHECK-LABEL: @after_exit(
; CHECK: latch:
; CHECK: sdiv
define void @after_exit(i32 %a, i32 %b, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %end, label %latch
latch:
  %ratio = sdiv i32 %a, %b
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Promises that make a bad value undefined behaviour hold only where the load was reached.
; CHECK-LABEL: @speculated(
; CHECK: %sure = load i32, ptr @other, !noundef
; CHECK: %v = load i32, ptr @g{{$}}
; CHECK: loop:
define void @speculated(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %sure = load i32, ptr @other, !noundef !{}
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr @g, !noundef !{}
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A plain store may reach what each of these reads, but for the hidden state.
; CHECK-LABEL: @calls_that_read(
; CHECK: @reads_hidden
; CHECK: loop:
; CHECK: @reads_all
; CHECK: @reads_through
define void @calls_that_read(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %hidden = call i32 @reads_hidden()
  %all = call i32 @reads_all()
  %some = call i32 @reads_through(ptr %q)
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; So may a call, unless the memory is private.
; CHECK-LABEL: @calls_that_read_and_write(
; CHECK: %own = call
; CHECK: loop:
; CHECK: @reads_global
; CHECK: @reads_hidden
; CHECK: @reads_through(ptr %q)
; CHECK: @reads_lanes
define void @calls_that_read_and_write(<2 x ptr> %pair, i64 %n, ptr %q) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %own = call i32 @reads_through(ptr nocapture %slot)
  %all = call i32 @reads_global()
  %hidden = call i32 @reads_hidden()
  %some = call i32 @reads_through(ptr %q)
  %lanes = call i32 @reads_lanes(<2 x ptr> %pair)
  %w = call i32 @writes()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A load must read in time, a call may be costly, and no one exit leads to all uses.
; CHECK-LABEL: @not_sunk(
; CHECK: loop:
; CHECK: %unused =
; CHECK: %v = load
; CHECK: @pure
; CHECK: %both =
; CHECK: br i1 %c
define void @not_sunk(i1 %c, i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %narrow = trunc i64 %i to i32
  %unused = add i64 %i, 3
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  store i32 0, ptr %q
  %called = call i32 @pure(i32 %narrow)
  %both = mul i64 %i, 3
  br i1 %c, label %early, label %latch
early:
  call void (...) @use(i64 %both)
  ret void
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  call void (...) @use(i32 %v, i32 %called, i64 %both)
  ret void
}

; The place is used as two types.
; CHECK-LABEL: @other_type(
; CHECK: loop:
; CHECK: %v = load
define void @other_type(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  store i8 0, ptr @g
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %p may be @g.
; CHECK-LABEL: @other_reader(
; CHECK: loop:
; CHECK: %v = load
define void @other_reader(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  %at = getelementptr i32, ptr %p, i64 %i
  %read = load i32, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each access counts.
; CHECK-LABEL: @volatile(
; CHECK: loop:
; CHECK: load volatile
; CHECK: store volatile
define void @volatile(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load volatile i32, ptr @g
  store volatile i32 %v, ptr @g
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A whole aggregate is no register.
; CHECK-LABEL: @aggregate(
; CHECK: loop:
; CHECK: %v = load
define void @aggregate(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load { i32 }, ptr @g
  %w = insertvalue { i32 } %v, i32 1, 0
  store { i32 } %w, ptr @g
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Each round has another place.
; CHECK-LABEL: @moving_address(
; CHECK: loop:
; CHECK: %v = load
define void @moving_address(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %w = add i32 %v, 1
  store i32 %w, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Once %slot is in a register, the second store is seen to name @g, but it is still none of its group.
; CHECK-LABEL: @address_becomes_known(
; CHECK: loop:
; CHECK: %v = load i32, ptr @g
define void @address_becomes_known(i64 %n) {
entry:
  %slot = alloca ptr
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store ptr @g, ptr %slot
  %known = load ptr, ptr %slot
  store i32 5, ptr %known
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; One promotion does not stand in the way of the next, nor does a load that has been hoisted.
; CHECK-LABEL: @two_places(
; CHECK: loop:
; CHECK-NOT: {{load|store}}
; CHECK: end:
define void @two_places(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %fixed = load i32, ptr %p, !tbaa !4
  store i32 %fixed, ptr @other, !tbaa !3
  %v = load i32, ptr @g, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr @g, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nothing is loaded for a place that is only written.
; CHECK-LABEL: @only_stores(
; CHECK-NOT: load
; CHECK: loop:
; CHECK-NOT: store
; CHECK: end:
; CHECK-NEXT: store
define void @only_stores(i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The store cannot move, and there is no load.
; CHECK-LABEL: @nothing_to_gain(
; CHECK-NOT: load
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @nothing_to_gain(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 1, ptr @g
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Loads that may fault stay, and no store is made up.
; CHECK-LABEL: @only_loads(
; CHECK: loop:
; CHECK: then:
; CHECK: load
; CHECK-NOT: store
define void @only_loads(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %p
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Nor where no one could see it.
; CHECK-LABEL: @only_private_loads(
; CHECK-NOT: store
; CHECK: ret void
define void @only_private_loads(i1 %c, i64 %n) sanitize_address {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %slot
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load of a constant has left the loop, and the store that never runs is alone.
; CHECK-LABEL: @hoisted_from_group(
; CHECK: %v = load i32, ptr @fixed
; CHECK: loop:
; CHECK: store i32 %v, ptr @fixed
define void @hoisted_from_group(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %v = load i32, ptr @fixed
  br i1 %c, label %then, label %latch
then:
  store i32 %v, ptr @fixed
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Which objects a vector of pointers names is not looked into.
; CHECK-LABEL: @lanes_of_slot(
; CHECK: loop:
; CHECK: @reads_lanes
define void @lanes_of_slot(<2 x ptr> %pair, i64 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @reads_lanes(<2 x ptr> %pair)
  call void @llvm.lifetime.start.p0(ptr %slot)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load at which the first round may get stuck is gone when the second place is looked at.
; CHECK-LABEL: @obstacle_is_promoted(
; CHECK: loop:
; CHECK-NOT: load
; CHECK: end:
define void @obstacle_is_promoted(i32 %a, i1 %c, i1 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %one, label %two
one:
  %v = load i32, ptr @g
  store i32 %v, ptr @other
  br label %two
two:
  %w = load i32, ptr @g
  store i32 %a, ptr @g
  br i1 %d, label %one, label %latch
latch:
  store i32 %w, ptr @other
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; %p may be valid only where %c holds.
; CHECK-LABEL: @may_fault(
; CHECK: then:
; CHECK: %v = load
define void @may_fault(i1 %c, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Another thread may own @g in the rounds that only read it. The load still goes.
; CHECK-LABEL: @store_stays(
; CHECK: loop:
; CHECK-NOT: load
; CHECK: then:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @store_stays(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %seen = load i32, ptr @g
  br i1 %c, label %then, label %latch
then:
  %w = add i32 %seen, 1
  store i32 %w, ptr @g
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load after the join may see either store.
; CHECK-LABEL: @two_blocks(
; CHECK: latch:
; CHECK-NEXT: %[[EITHER:.*]] = phi i32
; CHECK: add i32 %[[EITHER]]
define void @two_blocks(i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  store i32 1, ptr @g
  br i1 %c, label %then, label %latch
then:
  store i32 2, ptr @g
  br label %latch
latch:
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; An exit handler may look at @g.
; CHECK-LABEL: @call_may_exit(
; CHECK: loop:
; CHECK-NOT: load
; CHECK: store
; CHECK: @may_exit
define void @call_may_exit(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  call void @may_exit()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; There is no exit to store in.
; CHECK-LABEL: @endless(
; CHECK: loop:
; CHECK: store
define void @endless() {
entry:
  br label %loop
loop:
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  br label %loop
}

; No one sees a store that is added to a private slot. What is written back may have any type.
; CHECK-LABEL: @private(
; CHECK: loop:
; CHECK-NOT: store
; CHECK: end:
; CHECK-NEXT: store i32 {{.*}}, ptr %slot{{$}}
define void @private(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %slot, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %slot, !tbaa !3
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Every path stores, so nothing is written back.
; CHECK-LABEL: @private_bit(
; CHECK: loop:
; CHECK-NOT: store
; CHECK: end:
; CHECK-NEXT: store
define void @private_bit(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i1 %c, ptr %slot
  call void @may_exit()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Another thread may know the slot.
; CHECK-LABEL: @escaped(
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @escaped(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  call void @keep(ptr %slot)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %slot
  %w = add i32 %v, 1
  store i32 %w, ptr %slot
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; It may be read-only memory.
; CHECK-LABEL: @parameter(
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @parameter(ptr noalias %p, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first = load i32, ptr %p
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; After a suspension the frame may be gone.
; CHECK-LABEL: @suspends(
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @suspends(i32 %a, i64 %n) presplitcoroutine {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i32 %a, ptr %slot
  call void @may_exit()
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The byte may hold more than a bit.
; CHECK-LABEL: @bit_written_back(
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @bit_written_back(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i1 true, ptr %slot
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; x87 would change an integer that looks like a signalling NaN.
; CHECK-LABEL: @float_written_back(
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @float_written_back(i1 %c, float %f, i64 %n) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store float %f, ptr %slot
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The slot is not to be touched after its end.
; CHECK-LABEL: @dead_slot(
; CHECK-NOT: load
; CHECK: loop:
; CHECK: store
; CHECK: end:
; CHECK-NOT: store
define void @dead_slot(i1 %c, i64 %n) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 1, ptr %slot
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The float is no int that the load reads, and the int is stored after it.
; CHECK-LABEL: @retyped_before(
; CHECK: loop:
; CHECK-NOT: store i32
; CHECK: end:
; CHECK-NEXT: store i32 {{.*}} !tbaa
define void @retyped_before(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %q, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  %v = load i32, ptr %p, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %p, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The same, on a branch.
; CHECK-LABEL: @retyped_in_earlier_block(
; CHECK: loop:
; CHECK-NOT: store i32
; CHECK: end:
; CHECK-NEXT: store i32
define void @retyped_in_earlier_block(i1 %c, i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %at = getelementptr float, ptr %q, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  br label %latch
latch:
  %v = load i32, ptr %p, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %p, !tbaa !3
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The last float may reuse the memory, so the int must not be stored after it.
; CHECK-LABEL: @retyped_after(
; CHECK: loop:
; CHECK-NOT: load
; CHECK: store i32
; CHECK: store float
; CHECK: end:
; CHECK-NOT: store
define void @retyped_after(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %p, !tbaa !3
  %at = getelementptr float, ptr %q, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The same, on a branch.
; CHECK-LABEL: @retyped_in_later_block(
; CHECK: loop:
; CHECK-NOT: load
; CHECK: store i32
; CHECK: store float
; CHECK: end:
; CHECK-NOT: store
define void @retyped_in_later_block(i1 %c, i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %v = load i32, ptr %p, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %p, !tbaa !3
  br i1 %c, label %then, label %latch
then:
  %at = getelementptr float, ptr %q, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The same, where no store is sure to come.
; CHECK-LABEL: @retyped_private(
; CHECK: loop:
; CHECK: store i32
; CHECK: end:
; CHECK-NOT: store
define void @retyped_private(i1 %c, i64 %n) {
entry:
  %slot = alloca [9 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %slot, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %slot, !tbaa !3
  br label %latch
latch:
  %at = getelementptr float, ptr %slot, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The second access has no type, and so may read the float.
; CHECK-LABEL: @types_differ(
; CHECK: loop:
; CHECK: %v = load
define void @types_differ(i64 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %q, i64 %i
  store float 0.0, ptr %at, !tbaa !4
  %v = load i32, ptr %p, !tbaa !3
  %w = add i32 %v, 1
  store i32 %w, ptr %p, !tbaa !3
  %any = load i32, ptr %p
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5, !{!"llvm.licm.disable"}}
