; A `mustprogress` function may call one that never returns.
; RUN: miniopt -passes=function-attrs,dce %s | %valid | %keeps %s
declare void @spins() memory(none) nounwind
declare void @returns() memory(none) nounwind willreturn

define i32 @may_hang() mustprogress {
  call void @spins()
  ret i32 0
}

define i32 @must_end(i32 %n) mustprogress {
  call void @returns()
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %again
again:
  %half = lshr i32 %n, 1
  %inner = call i32 @must_end(i32 %half)
  ret i32 %inner
exit:
  ret i32 0
}

define void @caller(i32 %n) {
  %kept = call i32 @may_hang()
  %gone = call i32 @must_end(i32 %n)
  ret void
}
