; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:

Compiling main...
Done in 3 ms
; CHECK: [[@LINE-2]]:1: error: stray text
declare void @between()

defne i32 @broken() {
; CHECK: [[@LINE-1]]:1: error: stray text
; CHECK: hint: did you mean 'define'?
  %x = add i32 1, 2
  ret i32 %x
}

define i32 @wide(i32 %n) {
  %x = add i32 %n， 1
; CHECK: [[@LINE-1]]:18: error: this is a full-width comma
  %y = call i32 @broken()
  %z = add i32 %n, 1 ；note
; CHECK: [[@LINE-1]]:22: error: this is a full-width semicolon
  %w = add i32 %n, 1 // note
; CHECK: [[@LINE-1]]:22: error: '//' does not start a comment
  ret i32 %y
; CHECK: [[@LINE-1]]:13: error: expected '}' to end '@wide'

@image = external global target("spirv.Image")
; CHECK: [[@LINE-1]]:26: error: miniopt does not support target extension types
@fine = global i32 0
^0 = module: (path: "", hash: (0, 0, 0, 0, 0))
; CHECK: [[@LINE-1]]:1: error: miniopt does not support ThinLTO summaries
attributes #0 = { nounwnd }
; CHECK: [[@LINE-1]]:19: error: unknown attribute 'nounwnd'
; CHECK: hint: did you mean 'nounwind'?
