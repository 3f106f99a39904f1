; RUN: miniopt -instcombine %s | %valid | FileCheck %s --check-prefix=COMBINE
; RUN: miniopt -correlated-propagation %s | %valid | FileCheck %s --check-prefix=RANGES
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s --check-prefix=NO-TREE
; RUN: miniopt -constprop %s | %valid | FileCheck %s --check-prefix=TREE
; RUN: miniopt -reassociate %s | %valid | FileCheck %s --check-prefix=CHAIN
; RUN: miniopt -adce %s | %valid | FileCheck %s --check-prefix=ADCE
; RUN: miniopt -sccp %s | %valid | FileCheck %s --check-prefix=SCCP
target triple = "x86_64-linux-gnu"
@first = global i32 0
@second = global i32 0
@third = global i32 0
declare void @use(...)

; COMBINE-LABEL: @switchOnSumOfVariables(
; COMBINE: switch i32 %sum
define i32 @switchOnSumOfVariables(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, %y
  switch i32 %sum, label %other [ i32 5, label %five ]
five:
  ret i32 1
other:
  ret i32 0
}

; RANGES-LABEL: @remainderOfSmallNumber(
; RANGES: ret i1 true
define i1 @remainderOfSmallNumber(i32 %x, i32 %y) {
  %small = and i32 %x, 7
  %rest = urem i32 %small, %y
  %fits = icmp ult i32 %rest, 8
  ret i1 %fits
}

; An access to a global says nothing about any local.
; RANGES-LABEL: @accessesOfGlobals(
; RANGES: @use(i1 %pIsNull, i1 %qIsNull, i1 %rIsNull)
define void @accessesOfGlobals(ptr %p, ptr %q, ptr %r) {
  store i32 1, ptr @first
  store i32 1, ptr @second
  store i32 1, ptr @third
  %pIsNull = icmp eq ptr %p, null
  %qIsNull = icmp eq ptr %q, null
  %rIsNull = icmp eq ptr %r, null
  call void (...) @use(i1 %pIsNull, i1 %qIsNull, i1 %rIsNull)
  ret void
}

; It takes the dominator tree to see that an instruction is available, but not that an argument is.
; NO-TREE-LABEL: @besidePoison(
; NO-TREE: @use(i32 %x, i32 %computed)
; TREE-LABEL: @besidePoison(
; TREE: @use(i32 %x, i32 %square)
define void @besidePoison(i1 %c, i32 %x) {
entry:
  %square = mul i32 %x, %x
  br i1 %c, label %other, label %merge
other:
  call void (...) @use()
  br label %merge
merge:
  %given = phi i32 [ %x, %entry ], [ poison, %other ]
  %computed = phi i32 [ %square, %entry ], [ poison, %other ]
  call void (...) @use(i32 %given, i32 %computed)
  ret void
}

; The product stands in the loop, but does not change there.
; CHAIN-LABEL: @invariantInLoop(
; CHAIN: add i32 {{%c, %product|%product, %c}}
define void @invariantInLoop(i32 %a, i32 %b, i32 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %product = mul i32 %a, %b
  %part = add i32 %i, %product
  %next = add i32 %part, %c
  br label %loop
}

; Neither pass has anything to do here, so unreachable code stays as it is.
; ADCE-LABEL: @unreachableCycle(
; ADCE: br i1 %more, label %dead, label %end
; SCCP-LABEL: @unreachableCycle(
; SCCP: dead:
define void @unreachableCycle(i1 %more) {
entry:
  br label %end
dead:
  br i1 %more, label %dead, label %end
end:
  ret void
}
