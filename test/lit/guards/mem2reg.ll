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
