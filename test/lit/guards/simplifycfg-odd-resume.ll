; LLVM refuses a `resume` of another type than the pad's, but miniopt only warns.
; RUN: miniopt -simplifycfg %s 2>/dev/null | FileCheck %s
; CHECK: resume i32 1
declare void @a()
declare i32 @personality(...)

define void @resumesOtherType() personality ptr @personality {
  invoke void @a() to label %next unwind label %pad
next:
  ret void
pad:
  %exception = landingpad {} cleanup
  resume i32 1
}
