; Web pages show IR without its metadata.
; RUN: miniopt -O2 %s 2>%t | %valid | FileCheck %s --implicit-check-not='!'
; RUN: FileCheck %s --check-prefix=MESSAGE --implicit-check-not=warning < %t
; RUN: %status 1 miniopt --strict %s | grep "error: '!6' is not defined"
; CHECK: define i32 @twice
; MESSAGE: warning: '!6' is not defined, so the debug information is dropped
define i32 @twice(i32 %v) unnamed_addr #0 !dbg !6 {
entry:
  %r = add i32 %v, %v, !dbg !10
  ret i32 %r, !dbg !11
}
