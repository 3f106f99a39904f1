; Recursion becomes a loop only if each slot can serve a second iteration.
; RUN: miniopt -tailcallelim %s | %valid | %keeps %s
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare ptr @llvm.invariant.start.p0(i64, ptr captures(none))
@global = global i32 0

define i32 @onlyEnds(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %kept = tail call i32 @onlyEnds(i32 %less)
  ret i32 %kept
end:
  ret i32 0
}

define i32 @startsAgain(i32 %n) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 %n, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %gone = tail call i32 @startsAgain(i32 %less)
  ret i32 %gone
end:
  ret i32 0
}

define i32 @invariantSlot(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %kept = tail call i32 @invariantSlot(i32 %less)
  ret i32 %kept
end:
  ret i32 0
}

define i32 @invariantGroup(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot, !invariant.group !{}
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %kept = tail call i32 @invariantGroup(i32 %less)
  ret i32 %kept
end:
  ret i32 0
}

define i32 @invariantGlobal(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  call ptr @llvm.invariant.start.p0(i64 4, ptr @global)
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %n, 1
  %gone = tail call i32 @invariantGlobal(i32 %less)
  ret i32 %gone
end:
  ret i32 0
}
