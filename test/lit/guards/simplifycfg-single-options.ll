; Rewrites that more than one option can turn off.
; RUN: miniopt -simplifycfg %s | FileCheck %s --check-prefix=ALL
; RUN: miniopt -passes='simplifycfg<no-sink-common-insts>' %s | FileCheck %s --check-prefix=APART
; RUN: miniopt -passes='simplifycfg<no-switch-to-lookup;no-speculate-blocks>' %s | FileCheck %s --check-prefixes=APART,BRANCHES
; RUN: miniopt --subset=lab -simplifycfg %s | FileCheck %s --check-prefix=BRANCHES
declare void @a()
declare void @b()
declare i32 @llvm.ucmp.i32.i32(i32, i32)

; ALL-LABEL: @equalDeadEnds(
; ALL: unreachable
; ALL-NOT: unreachable
; APART-LABEL: @equalDeadEnds(
; APART-COUNT-2: unreachable
define void @equalDeadEnds(i32 %x) {
  switch i32 %x, label %end [ i32 0, label %first  i32 2, label %second ]
first:
  call void @a()
  unreachable
second:
  call void @a()
  unreachable
end:
  ret void
}

; ALL-LABEL: @choiceOfAddress(
; ALL: select i1 %c, ptr %p, ptr %q
; BRANCHES-LABEL: @choiceOfAddress(
; BRANCHES-COUNT-2: store
define void @choiceOfAddress(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %end
right:
  store i32 1, ptr %q
  br label %end
end:
  ret void
}

; ALL-LABEL: @twoCases(
; ALL-COUNT-2: select
; BRANCHES-LABEL: @twoCases(
; BRANCHES: switch
define i32 @twoCases(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 0, label %first  i32 2, label %second ]
first:
  br label %end
second:
  br label %end
end:
  %r = phi i32 [ 7, %entry ], [ 1, %first ], [ 9, %second ]
  ret i32 %r
}

; ALL-LABEL: @order(
; ALL: icmp ult
; BRANCHES-LABEL: @order(
; BRANCHES: switch
define void @order(i32 %x, i32 %y) {
  %order = call i32 @llvm.ucmp.i32.i32(i32 %x, i32 %y)
  switch i32 %order, label %greater [ i32 -1, label %less  i32 0, label %equal ]
less:
  call void @a()
  ret void
equal:
  call void @b()
  ret void
greater:
  ret void
}
