; A block with a catchswitch cannot hold a cast, so that goes to the value's definition.
; RUN: miniopt -instcombine %s | %valid14 | FileCheck %s
; CHECK: entry:
; CHECK-NEXT: %a.cast = bitcast i8* %a to i32*
; CHECK: phi i32* [ %a.cast, %dispatch ]
declare i32 @__CxxFrameHandler3(...)
declare void @work()
declare void @drop(i32*)
define void @f(i8* %a, i32* %b) personality i32 (...)* @__CxxFrameHandler3 {
entry:
  %w = bitcast i8* %a to i32*
  invoke void @work() to label %next unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %catch] unwind label %clean
catch:
  %c = catchpad within %s [i8* null, i32 64, i8* null]
  catchret from %c to label %next
next:
  invoke void @work() to label %done unwind label %clean
clean:
  %p = phi i32* [ %w, %dispatch ], [ %b, %next ]
  %t = cleanuppad within none []
  call void @drop(i32* %p) [ "funclet"(token %t) ]
  cleanupret from %t unwind to caller
done:
  ret void
}
