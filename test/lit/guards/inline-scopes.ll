; RUN: miniopt -always-inline %s | %valid | FileCheck %s
; RUN: miniopt -always-inline --subset=lab %s | FileCheck %s --check-prefix=LAB
; LAB-LABEL: @onlyInLoop(
; LAB-NOT: scope
; LAB: @onlyReads(
@table = constant [2 x i32] [i32 5, i32 6]
declare void @llvm.experimental.noalias.scope.decl(metadata)

; --- Scopes for parameters

define void @copies(ptr noalias %to, ptr %from) alwaysinline {
  store i32 1, ptr %to
  br label %loop
loop:
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  br label %loop
}

; CHECK-LABEL: @onlyInLoop(
; CHECK: store i32 1, ptr %a{{$}}
; CHECK: store i32 %x.i, ptr %a, !alias.scope
define void @onlyInLoop(ptr %a, ptr %b) { call void @copies(ptr %a, ptr %b)  ret void }

; CHECK-LABEL: @loadIsFolded(
; CHECK: store i32 5, ptr %a
define void @loadIsFolded(ptr %a) { call void @copies(ptr %a, ptr @table)  ret void }

define void @onlyReads(ptr noalias %p, ptr %q) alwaysinline {
  br label %loop
loop:
  load i32, ptr %p
  load i32, ptr %q
  br label %loop
}

define void @getsCopy(ptr noalias byval(i32) %p, ptr %q) alwaysinline {
  br label %loop
loop:
  store i32 1, ptr %p
  store i32 2, ptr %q
  br label %loop
}

define void @leavesItAlone(ptr noalias %p, ptr %q) alwaysinline {
  br label %loop
loop:
  store i32 2, ptr %q
  br label %loop
}

define void @passesThroughAggregate(ptr noalias %p) alwaysinline {
  %pair = insertvalue { ptr } poison, ptr %p, 0
  %same = extractvalue { ptr } %pair, 0
  br label %loop
loop:
  store i32 1, ptr %p
  store i32 2, ptr %same
  br label %loop
}

; CHECK-LABEL: @noScopes(
; CHECK-NOT: {{scope|!noalias}}
; CHECK: {{^}}}
define void @noScopes(i32 %which, ptr %a, ptr %b) {
  switch i32 %which, label %first [ i32 2, label %second  i32 3, label %third  i32 4, label %fourth ]
first:
  call void @onlyReads(ptr %a, ptr %b)
  ret void
second:
  call void @getsCopy(ptr byval(i32) %a, ptr %b)
  ret void
third:
  call void @leavesItAlone(ptr %a, ptr %b)
  ret void
fourth:
  call void @passesThroughAggregate(ptr %a)
  ret void
}

define void @followsPointer(ptr noalias %p, ptr %holder) alwaysinline {
  %loaded = load ptr, ptr %holder
  br label %loop
loop:
  store i32 1, ptr %p
  store i32 2, ptr %loaded
  br label %loop
}

; The caller's alias analysis is not asked about an instruction of the callee.
; CHECK-LABEL: @addressFromCallee(
; CHECK: store i32 2, ptr %loaded.i, !noalias
define void @addressFromCallee(ptr %holder) {
  %local = alloca i32
  call void @followsPointer(ptr %local, ptr %holder)
  ret void
}

; --- Twins for the callee's scopes

define void @hasScopes(ptr %p, ptr %q, i1 %known) alwaysinline {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!3})
  %folded = xor i1 %known, true
  br i1 %folded, label %end, label %loop
loop:
  store i32 1, ptr %p, !alias.scope !{!1}
  store i32 2, ptr %p, !alias.scope !{!1, !2}
  store i32 3, ptr %q, !noalias !{!2}
  store i32 4, ptr %q, !alias.scope !{!3}
  br label %loop
end:
  ret void
}

; CHECK-LABEL: @onlyDeclaredScopes(
; CHECK-NEXT: scope.decl(metadata [[TWIN:![0-9]+]])
; CHECK-NEXT: br label
; CHECK: store i32 1, ptr %a, !alias.scope [[TWIN]]
; CHECK-NEXT: store i32 2, ptr %a{{$}}
; CHECK-NEXT: store i32 3, ptr %b{{$}}
; CHECK-NEXT: store i32 4, ptr %b{{$}}
define void @onlyDeclaredScopes(ptr %a, ptr %b) { call void @hasScopes(ptr %a, ptr %b, i1 true)  ret void }

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = distinct !{!3, !{!"a domain that goes by its name"}}
