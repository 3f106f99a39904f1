; RUN: miniopt -mem2reg %s | %valid | FileCheck %s
declare void @use(...)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; CHECK-LABEL: @sameAddress(
; CHECK-NEXT: ret i32 1
define i32 @sameAddress() {
  %a = alloca i32, i32 1
  %cast = bitcast ptr %a to ptr
  %zero = getelementptr i32, ptr %cast, i32 0
  call void @llvm.lifetime.start.p0(i64 4, ptr %a)
  store i32 1, ptr %zero
  %v = load i32, ptr %a
  ret i32 %v
}

; Each may hold more than one value.
; CHECK-LABEL: @counted(
; CHECK-NEXT: %two = alloca
; CHECK-NEXT: %any = alloca
define void @counted(i32 %n) {
  %two = alloca i32, i32 2
  %any = alloca i32, i32 %n
  ret void
}

; CHECK-LABEL: @callingConvention(
; CHECK-NEXT: %arguments = alloca
; CHECK-NEXT: %error = alloca
define void @callingConvention() {
  %arguments = alloca inalloca i32
  %error = alloca swifterror ptr
  store i32 1, ptr %arguments
  store ptr null, ptr %error
  ret void
}

; CHECK-LABEL: @otherUses(
; CHECK-NEXT: %storedPointer = alloca
; CHECK-NEXT: %spread = alloca
; CHECK-NEXT: %moved = alloca
; CHECK-NEXT: %otherSpace = alloca
; CHECK-NEXT: %compared = alloca
; CHECK-NEXT: %exchanged = alloca
; CHECK-NEXT: %volatileLoad = alloca
define void @otherUses(ptr %p) {
  %storedPointer = alloca ptr
  %spread = alloca i32
  %moved = alloca i32
  %otherSpace = alloca i32
  %compared = alloca i1
  %exchanged = alloca i32
  %volatileLoad = alloca i32
  store ptr %storedPointer, ptr %p
  %lanes = getelementptr i32, ptr %spread, <2 x i32> zeroinitializer
  %next = getelementptr i8, ptr %moved, i32 1
  %far = addrspacecast ptr %otherSpace to ptr addrspace(1)
  %same = icmp eq ptr %p, %compared
  %old = atomicrmw add ptr %exchanged, i32 1 monotonic
  %v = load volatile i32, ptr %volatileLoad
  ret void
}

; In unreachable code a value may come before its definition.
; CHECK-LABEL: @unreachableSelfUse(
; CHECK: dead:
; CHECK-NEXT: ret i32 undef
define i32 @unreachableSelfUse() {
entry:
  %a = alloca i32
  ret i32 0
dead:
  store i32 %v, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @unreachableStore(
; CHECK: merge:
; CHECK-NEXT: ret i32 1
define i32 @unreachableStore() {
entry:
  %a = alloca i32
  store i32 1, ptr %a
  br label %merge
dead:
  store i32 2, ptr %a
  br label %merge
merge:
  %v = load i32, ptr %a
  ret i32 %v
}

; The second variable is not stored in the loop, and must not see the first one's phi.
; CHECK-LABEL: @twoVariables(
; CHECK: loop:
; CHECK-NEXT: [[A:%.*]] = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK-NEXT: %next = add i32 [[A]], 7
define void @twoVariables() {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 0, ptr %a
  store i32 7, ptr %b
  br label %loop
loop:
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %next = add i32 %x, %y
  store i32 %next, ptr %a
  br label %loop
}

; Of the phis with one value, only the new one goes. So do new phis that only feed each other.
; CHECK-LABEL: @onlyNewPhisArePruned(
; CHECK: loop:
; CHECK-NEXT: br i1 %c, label %body, label %done
; CHECK: done:
; CHECK-NEXT: %old = phi i32 [ 1, %loop ]
define i32 @onlyNewPhisArePruned(i1 %c) {
entry:
  %a = alloca i32
  %unused = alloca i32
  store i32 1, ptr %a
  store i32 1, ptr %unused
  br label %loop
loop:
  %v = load i32, ptr %a
  %w = load i32, ptr %unused
  br i1 %c, label %body, label %done
body:
  store i32 1, ptr %a
  store i32 2, ptr %unused
  br label %loop
done:
  %old = phi i32 [ %v, %loop ]
  ret i32 %old
}

; Each variable gets a cycle of two phis, and only the first one's is used. Without a name, they get none.
; CHECK-LABEL: @cyclesOfPhis(
; CHECK: loop:
; CHECK-NEXT: %0 = phi i32 [ 0, %entry ], [ %1, %latch ]
; CHECK-NEXT: @use(i32 %0)
; CHECK: latch:
; CHECK-NEXT: %1 = phi i32 [ %0, %loop ], [ 1, %then ]
; CHECK-NEXT: br label %loop
define void @cyclesOfPhis(i1 %c) {
entry:
  %0 = alloca i32
  %unused = alloca i32
  store i32 0, ptr %0
  store i32 0, ptr %unused
  br label %loop
loop:
  %v = load i32, ptr %0
  %w = load i32, ptr %unused
  call void (...) @use(i32 %v)
  br i1 %c, label %then, label %latch
then:
  store i32 1, ptr %0
  store i32 1, ptr %unused
  br label %latch
latch:
  br label %loop
}

; The block of the phi has no room for anything else.
; CHECK-LABEL: @catchSwitch(
; CHECK: dispatch:
; CHECK-NEXT: phi i32 [ 1, %entry ], [ 2, %next ]
declare i32 @__CxxFrameHandler3(...)
define void @catchSwitch() personality ptr @__CxxFrameHandler3 {
entry:
  %a = alloca i32
  store i32 1, ptr %a
  invoke void (...) @use() to label %next unwind label %dispatch
next:
  store i32 2, ptr %a
  invoke void (...) @use() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  %v = load i32, ptr %a
  call void (...) @use(i32 %v) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}
