; RUN: miniopt -break-crit-edges %s | %valid | FileCheck %s
declare void @a()
declare i32 @personality(...)

; The other edges have a block to themselves.
; CHECK-LABEL: define {{.*}}@onlyCritical(
; CHECK: br i1 %c, label %then, label %entry.edge
; CHECK: then:
; CHECK-NEXT: br label %end
define void @onlyCritical(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  ret void
}

; Only exceptions may enter a landing pad.
; CHECK-LABEL: define {{.*}}@intoHandler(
; CHECK-NOT: .edge
; CHECK: landingpad
define void @intoHandler() personality ptr @personality {
entry:
  invoke void @a() to label %next unwind label %pad
next:
  invoke void @a() to label %out unwind label %pad
out:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret void
}
