; RUN: miniopt -reg2mem %s | %valid | FileCheck %s --check-prefix=MEMORY --implicit-check-not=phi
; RUN: miniopt -lower-switch %s | %valid | FileCheck %s --check-prefix=BRANCHES --implicit-check-not=switch
; RUN: miniopt -mergereturn %s | %valid | FileCheck %s --check-prefix=RETURN
; RUN: miniopt -break-crit-edges %s | %valid | FileCheck %s --check-prefix=EDGES
; RUN: miniopt -lower-switch -mergereturn -break-crit-edges -reg2mem %s | %status 21 lli

; MEMORY: %x.slot = alloca i32
; BRANCHES: icmp slt i32 %x, 3
; RETURN-LABEL: @main
; RETURN: %result = phi i32
; RETURN: musttail call
; RETURN-NEXT: ret i32
; EDGES: loop.edge:
; EDGES: indirectbr ptr %target, [label %a, label %b]
define i32 @main() {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %loop ], [ %y, %loop ]
  %y = phi i32 [ 21, %entry ], [ %x, %loop ], [ %x, %loop ]
  switch i32 %x, label %other [ i32 1, label %loop  i32 2, label %loop  i32 3, label %other  i32 21, label %done ]
done:
  ret i32 %x
other:
  ret i32 0
}

define i32 @stays(ptr %target) {
  indirectbr ptr %target, [label %a, label %b]
a:
  br i1 true, label %b, label %c
b:
  %r = musttail call i32 @stays(ptr %target)
  ret i32 %r
c:
  ret i32 0
}
