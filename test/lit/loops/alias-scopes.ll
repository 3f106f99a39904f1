; A scope tells accesses apart in a loop that runs wholly after its declaration.
; RUN: miniopt -passes=licm -verify-each %s | %valid | FileCheck %s
; RUN: miniopt -passes=simple-loop-unswitch -verify-each %s | %valid | FileCheck %s --check-prefix=COPY

declare void @llvm.experimental.noalias.scope.decl(metadata) inaccessiblememonly nounwind willreturn

; CHECK-LABEL: define void @cases(
; CHECK: %apart = load
; CHECK-NOT: = load
; CHECK: %i = phi
; CHECK: %declared_inside = load
; CHECK-NEXT: %undeclared = load
; CHECK-NEXT: %half_excluded = load
; CHECK-NEXT: %named_domain = load
define void @cases(ptr %to, ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, i32 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!4})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!6})
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
  %apart = load i32, ptr %a, !alias.scope !{!1}
  %declared_inside = load i32, ptr %b, !alias.scope !{!2}
  %undeclared = load i32, ptr %c, !alias.scope !{!3}
  %half_excluded = load i32, ptr %d, !alias.scope !{!1, !4}
  %named_domain = load i32, ptr %e, !alias.scope !{!6}
  %q = getelementptr i32, ptr %to, i32 %i
  store i32 %i, ptr %q, !noalias !{!1, !2, !3, !6}
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Both versions of the loop follow the one declaration.
; COPY-LABEL: define void @copied(
; COPY-COUNT-2: store i32 7, {{.*}}!alias.scope
define void @copied(ptr %to, ptr %other, i1 %c, i32 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  store i32 %i, ptr %other, !noalias !{!1}
  br label %latch
latch:
  store i32 7, ptr %to, !alias.scope !{!1}
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Above the declaration, the load would be taken for one of an earlier run.
; CHECK-LABEL: define void @passes_declaration(
; CHECK: %x = load i32, ptr %from{{$}}
; CHECK: %i = phi
define void @passes_declaration(ptr noalias %to, ptr %from, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  %x = load i32, ptr %from, !noalias !{!1}
  %q = getelementptr i32, ptr %to, i32 %i
  store i32 %x, ptr %q, !alias.scope !{!1}
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = distinct !{!3, !0}
!4 = distinct !{!4, !0}
!5 = !{!"domain"}
!6 = distinct !{!6, !5}
