; RUN: %status 1 miniopt --strict %s | grep "error: 'immarg' is only for intrinsics"
; RUN: %status 0 miniopt %s | grep "warning: 'immarg' is only for intrinsics"
declare void @clear(ptr, i1 immarg)
define void @f(ptr %p) {
  call void @clear(ptr %p, i1 false)
  ret void
}
