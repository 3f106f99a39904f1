; A pass that finds nothing says so, or a fixpoint would never be reached.
; RUN: miniopt -passes='if-changed(simplifycfg,instsimplify),if-changed(jump-threading,instsimplify),if-changed(tailcallelim,instsimplify)' %s \
; RUN:   | %valid | FileCheck %s
@address = global ptr blockaddress(@nothingToDo, %emptied)

; CHECK: %r = add i32 %x, 0
define i32 @nothingToDo(i32 %x) {
entry:
  %r = add i32 %x, 0
  ret i32 %r
emptied:
  unreachable
}
