; RUN: miniopt -reg2mem %s | %valid | FileCheck %s
declare void @use(...)
declare i32 @give()
declare void @fails(ptr swifterror)
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare void @llvm.call.preallocated.teardown(token)
declare void @llvm.lifetime.end.p0(ptr)

; CHECK-LABEL: @nothingToDo(
; CHECK-NEXT: %a = alloca i32
; CHECK-NEXT: %local = add
define void @nothingToDo(i32 %x) {
  %a = alloca i32
  %local = add i32 %x, 1
  store i32 %local, ptr %a
  br label %next
next:
  store i32 0, ptr %a
  ret void
}

; Only the use in the other block reads the slot.
; CHECK-LABEL: @usedInBothBlocks(
; CHECK: store i32 %v, ptr %v.slot
; CHECK-NEXT: @use(i32 %v)
; CHECK: @use(i32 %v.reload)
define void @usedInBothBlocks(i32 %x) {
  %v = add i32 %x, 1
  call void (...) @use(i32 %v)
  br label %next
next:
  call void (...) @use(i32 %v)
  ret void
}

; CHECK-LABEL: @twoEdgesFromOneBlock(
; CHECK: store i32 1
; CHECK-NEXT: br i1
define i32 @twoEdgesFromOneBlock(i1 %c) {
entry:
  br i1 %c, label %merge, label %merge
merge:
  %v = phi i32 [ 1, %entry ], [ 1, %entry ]
  ret i32 %v
}

; CHECK-LABEL: @token(
; CHECK-NEXT: %t = call token
; CHECK: teardown(token %t)
define void @token() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  br label %next
next:
  call void @llvm.call.preallocated.teardown(token %t)
  ret void
}

; These uses must name the alloca itself. The others need not.
; CHECK-LABEL: @allocaItself(
; CHECK: @fails(ptr swifterror %error)
; CHECK-NEXT: load ptr, ptr %error
; CHECK: @use(ptr %marked.reload)
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %marked)
define void @allocaItself() {
  br label %first
first:
  %error = alloca swifterror ptr
  %marked = alloca i32
  br label %second
second:
  call void @fails(ptr swifterror %error)
  %e = load ptr, ptr %error
  call void (...) @use(ptr %marked)
  call void @llvm.lifetime.end.p0(ptr %marked)
  ret void
}

; The result exists only on the normal edge. An unused one needs no block there.
; CHECK-LABEL: @invokes(
; CHECK: to label %second unwind
; CHECK: second.edge:
; CHECK-NEXT: store i32 %v, ptr %v.slot
define i32 @invokes(i1 %c) personality ptr @personality {
entry:
  %unused = invoke i32 @give() to label %second unwind label %pad
second:
  %v = invoke i32 @give() to label %merge unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %merge
merge:
  %r = phi i32 [ %v, %second ], [ 0, %pad ]
  ret i32 %r
}

; The edges of a callbr cannot be split, so its result has no place for a store.
; CHECK-LABEL: @callBr(
; CHECK-NOT: alloca
; CHECK: ret i32 %v
define i32 @callBr() {
  %v = callbr i32 asm "", "=r,!i"() to label %next [label %other]
next:
  ret i32 %v
other:
  ret i32 0
}

; A block that holds a catchswitch has no room for a load.
; CHECK-LABEL: @funclets(
; CHECK: %v = phi
define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void (...) @use() to label %done unwind label %dispatch
dispatch:
  %v = phi i32 [ 1, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  ret void
}

; CHECK-LABEL: @phiWithoutASize(
; CHECK-NOT: alloca
; CHECK: %v = phi
define void @phiWithoutASize({ i8, <vscale x 1 x i8> } %x) {
entry:
  %y = insertvalue { i8, <vscale x 1 x i8> } %x, i8 1, 0
  br label %next
next:
  %v = phi { i8, <vscale x 1 x i8> } [ %y, %entry ]
  ret void
}

; CHECK-LABEL: @tile(
; CHECK-NOT: alloca
; CHECK: bitcast x86_amx %tile
define <256 x i32> @tile(<256 x i32> %v) {
  %tile = bitcast <256 x i32> %v to x86_amx
  br label %next
next:
  %back = bitcast x86_amx %tile to <256 x i32>
  ret <256 x i32> %back
}

; CHECK-LABEL: @opaquePhi(
; CHECK-NOT: alloca
; CHECK: %v = phi
%opaque = type opaque
define void @opaquePhi() {
entry:
  br label %next
next:
  %v = phi { %opaque } [ undef, %entry ]
  ret void
}

; CHECK-LABEL: @usedAfterTheReturn(
; CHECK-NEXT: musttail call
; CHECK-NEXT: ret i32 %result
define i32 @usedAfterTheReturn() {
  %result = musttail call i32 @usedAfterTheReturn()
  ret i32 %result
unreached:
  ret i32 %result
}
