; LLVM refuses this invoke, but miniopt only warns. It ends its block, so it must stay.
; RUN: miniopt -lower-hints -verify-each %s | %keeps %s
declare i1 @llvm.is.constant.i32(i32)
declare i32 @personality(...)

define i1 @invoked(i32 %x) personality ptr @personality {
  %kept = invoke i1 @llvm.is.constant.i32(i32 %x) to label %done unwind label %pad
done:
  ret i1 %kept
pad:
  %exception = landingpad { ptr, i32 } cleanup
  ret i1 false
}
