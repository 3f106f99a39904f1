; No lifetime marker may renew a swifterror slot, so an iteration would find the last one's poison there.
; RUN: miniopt -tailcallelim %s | %valid | %keeps %s
define i1 @leavesPoison(i1 %done) {
  %error = alloca swifterror ptr
  %old = load ptr, ptr %error
  store ptr poison, ptr %error
  br i1 %done, label %end, label %again
again:
  %kept = tail call i1 @leavesPoison(i1 true)
  ret i1 %kept
end:
  %isBelowNull = icmp ult ptr %old, null
  ret i1 %isBelowNull
}
