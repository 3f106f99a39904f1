; RUN: miniopt -inline %s | %valid | FileCheck %s
target triple = "aarch64-unknown-linux-gnu"

define void @neon() "target-features"="+neon" { ret void }
define void @sve() "target-features"="+sve" { ret void }

; CHECK-LABEL: @knownProcessor(
; CHECK-NEXT: call void @sve(
; CHECK-NEXT: ret void
define void @knownProcessor() "target-cpu"="generic" {
  call void @neon()
  call void @sve()
  ret void
}

; CHECK-LABEL: @unknownProcessor(
; CHECK-NEXT: call void @neon(
define void @unknownProcessor() "target-cpu"="cortex-r82" {
  call void @neon()
  ret void
}
