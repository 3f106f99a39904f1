; RUN: miniopt -always-inline %s | %valid | %S/../Inputs/ungroup | FileCheck %s
; What function-attrs has found waits until the end of the run, and must not bring the old attributes back.
; RUN: miniopt -function-attrs -always-inline %s | %S/../Inputs/ungroup | FileCheck %s --check-prefix=PENDING
define void @plain() alwaysinline { ret void }
define void @permits() alwaysinline mustprogress "no-nans-fp-math"="true" "unsafe-fp-math"="false" { ret void }
define void @restricts() alwaysinline noredzone "probe-stack"="inner" "no-jump-tables"="false" cold { ret void }
define void @demands() alwaysinline null_pointer_is_valid "no-builtin-strlen" sanitize_address { ret void }
define void @narrow() alwaysinline "min-legal-vector-width"="128" "stack-probe-size"="1024" { ret void }
define void @wide() alwaysinline "min-legal-vector-width"="512" "stack-probe-size"="8192" { ret void }
define void @strong() alwaysinline sspstrong { ret void }

; A permission stays only if the callee has it too; "false" is none.
; CHECK: @loses_permissions() "no-infs-fp-math"="false" {
; CHECK: @shares_permissions() mustprogress "no-nans-fp-math"="true" {
; PENDING: @loses_permissions()
; PENDING-NOT: mustprogress
; PENDING-SAME: {
define void @loses_permissions() mustprogress "no-nans-fp-math"="true" "no-infs-fp-math"="false" {
  call void @plain()
  ret void
}
define void @shares_permissions() mustprogress "no-nans-fp-math"="true" "unsafe-fp-math"="true" {
  call void @permits()
  ret void
}

; A restriction is taken on, unless the caller has its own; hints and instrumentation are not.
; CHECK: @takes_restrictions() noredzone "probe-stack"="inner" {
; CHECK: @has_own_probe() noredzone "probe-stack"="outer" {
; CHECK: @takes_demands() null_pointer_is_valid "no-builtin-strlen" {
define void @takes_restrictions() {
  call void @restricts()
  ret void
}
define void @has_own_probe() "probe-stack"="outer" {
  call void @restricts()
  ret void
}
define void @takes_demands() {
  call void @demands()
  ret void
}

; CHECK: @takes_null_before_11() "null-pointer-is-valid"="true" {
define void @uses_null_before_11() alwaysinline "null-pointer-is-valid"="true" { ret void }
define void @takes_null_before_11() {
  call void @uses_null_before_11()
  ret void
}

; The wider vectors and the closer probes count. Without a width, any may be needed.
; CHECK: @calls_narrow() "min-legal-vector-width"="256" "stack-probe-size"="1024" {
; CHECK: @calls_wide() "min-legal-vector-width"="512" "stack-probe-size"="4096" {
; CHECK: @calls_unlimited() "stack-probe-size"="4096" {
define void @calls_narrow() "min-legal-vector-width"="256" "stack-probe-size"="4096" {
  call void @narrow()
  ret void
}
define void @calls_wide() "min-legal-vector-width"="256" "stack-probe-size"="4096" {
  call void @wide()
  ret void
}
define void @calls_unlimited() "min-legal-vector-width"="256" "stack-probe-size"="4096" {
  call void @plain()
  ret void
}

; A stack protector grows stronger, but a caller that goes without one gets none.
; CHECK: @weaker() sspstrong {
; CHECK: @stronger() sspreq {
; CHECK: @unprotected() {
define void @weaker() ssp {
  call void @strong()
  ret void
}
define void @stronger() sspreq {
  call void @strong()
  ret void
}
define void @unprotected() {
  call void @strong()
  ret void
}
