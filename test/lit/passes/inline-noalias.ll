; A `noalias` parameter lives on as a scope on the accesses in the callee's loops.
; RUN: miniopt -passes=inline -verify-each %s | %valid | FileCheck %s
; RUN: miniopt -passes=inline,licm -verify-each %s | %valid | FileCheck %s --check-prefix=LICM
; RUN: miniopt -passes=inline,loop-vectorize -verify-each %s | %valid | FileCheck %s --check-prefix=VECTOR
; RUN: miniopt -passes=inline --llvm-version=11 %s | FileCheck %s --check-prefix=OLD
; OLD-NOT: alias.scope !

target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@kept = global ptr null
@one = global [64 x i32] zeroinitializer
@two = global [64 x i32] zeroinitializer

define void @fill(ptr noalias %to, ptr %from, i64 %n) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %from
  %q = getelementptr inbounds i32, ptr %to, i64 %i
  store i32 %x, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: define void @once(
; CHECK: call void @llvm.experimental.noalias.scope.decl(metadata [[ONCE:![0-9]+]])
; CHECK: load i32, ptr %b{{.*}}, !noalias [[ONCE]]
; CHECK: store i32 {{.*}}, !alias.scope [[ONCE]]
; LICM-LABEL: define void @once(
; LICM: load i32, ptr %b
; LICM: phi i64
; VECTOR-LABEL: define void @once(
; VECTOR-NOT: ptrtoint
; VECTOR: store <4 x i32>
define void @once(ptr %a, ptr %b, i64 %n) alwaysinline {
  call void @fill(ptr %a, ptr %b, i64 %n)
  ret void
}

; Each copy of a scope is another one.
; CHECK-LABEL: define void @nested(
; CHECK-NOT: [[ONCE]]{{\)|$}}
; CHECK: scope.decl(metadata [[FIRST:![0-9]+]])
; CHECK: store i32 {{.*}}, !alias.scope [[FIRST]]
; CHECK-NOT: [[FIRST]]{{\)|$}}
; CHECK: scope.decl(metadata [[SECOND:![0-9]+]])
; CHECK: load i32, ptr %a{{.*}}, !noalias [[SECOND]]
define void @nested(ptr %a, ptr %b, i64 %n) {
  call void @once(ptr %a, ptr %b, i64 %n)
  call void @once(ptr %b, ptr %a, i64 %n)
  ret void
}

; What one call writes, the next may read: the load leaves only the inner loop.
; LICM-LABEL: define void @repeated(
; LICM: %round = phi
; LICM: load i32, ptr %b
; LICM: phi i64
define void @repeated(ptr %a, ptr %b, i64 %n, i32 %rounds) {
entry:
  br label %again
again:
  %round = phi i32 [ 0, %entry ], [ %next, %again ]
  %to = getelementptr i32, ptr %a, i32 %round
  call void @fill(ptr %to, ptr %b, i64 %n)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %again, label %end
end:
  ret void
}

; CHECK-LABEL: define void @apart_anyway(
; CHECK-NOT: scope
; CHECK: ret void
define void @apart_anyway(i64 %n) {
  call void @fill(ptr @one, ptr @two, i64 %n)
  ret void
}

; The loaded pointer may be the parameter, and so may the chosen one.
define void @based(ptr noalias %to, ptr %other, i1 %c, i64 %n) alwaysinline {
entry:
  store ptr %to, ptr @kept
  %loaded = load volatile ptr, ptr @kept
  %chosen = select i1 %c, ptr %to, ptr %other
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i32 1, ptr %to
  store i32 2, ptr %other
  store i32 3, ptr %loaded
  store i32 4, ptr %chosen
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: define void @may_be_based(
; CHECK: store i32 1, {{.*}}!alias.scope
; CHECK-NEXT: store i32 2, {{.*}}!noalias
; CHECK-NEXT: store i32 3, ptr %loaded.i{{$}}
; CHECK-NEXT: store i32 4, ptr %chosen.i{{$}}
define void @may_be_based(ptr %a, ptr %b, i1 %c, i64 %n) {
  call void @based(ptr %a, ptr %b, i1 %c, i64 %n)
  ret void
}
