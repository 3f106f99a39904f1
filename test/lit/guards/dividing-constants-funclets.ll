; Windows exception handlers may have no room for a phi's division. It runs at the start, and cannot trap.
; RUN: miniopt -S -passes=dce --llvm-version=14 %s | %valid14 | FileCheck %s
; RUN: miniopt -S -passes=dce --llvm-version=9 %s | %valid14 | FileCheck %s --check-prefix=OLD
; OLD-NOT: freeze

@weak = extern_weak global i8

declare void @mayThrow()
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @beforeCatchSwitch(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[D:%.*]] = freeze i64 ptrtoint
; CHECK-NEXT: [[ZERO:%.*]] = icmp eq i64 [[D]], 0
; CHECK-NEXT: [[SAFE:%.*]] = select i1 [[ZERO]], i64 1, i64 [[D]]
; CHECK-NEXT: [[Q:%.*]] = udiv i64 7, [[SAFE]]
; CHECK-NEXT: [[T:%.*]] = trunc i64 [[Q]] to i32
; CHECK: %r = phi i32 [ [[T]], %entry ], [ 5, %second ]
define i32 @beforeCatchSwitch() personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @mayThrow() to label %second unwind label %choose
second:
  invoke void @mayThrow() to label %end unwind label %choose
end:
  ret i32 0
choose:
  %r = phi i32 [ trunc (i64 udiv (i64 7, i64 ptrtoint (i8* @weak to i64)) to i32), %entry ], [ 5, %second ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [i8* null, i32 64, i8* null]
  catchret from %pad to label %caught
caught:
  ret i32 %r
}

; CHECK-LABEL: @usedByThePad(
; CHECK: icmp eq i32 {{.*}}, -1
; CHECK: [[R:%.*]] = srem i32
; CHECK: %r = phi i32 [ [[R]], %entry ], [ 5, %second ]
; CHECK-NEXT: cleanuppad within none [i32 %r]
define void @usedByThePad() personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @mayThrow() to label %second unwind label %handler
second:
  invoke void @mayThrow() to label %end unwind label %handler
end:
  ret void
handler:
  %r = phi i32 [ srem (i32 7, i32 ptrtoint (i8* @weak to i32)), %entry ], [ 5, %second ]
  %pad = cleanuppad within none [i32 %r]
  cleanupret from %pad unwind to caller
}
