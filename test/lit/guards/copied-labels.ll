; RUN: miniopt -loop-unroll-full %s | %valid | FileCheck %s
; A label names one place in the source, so the copies of a round go without it.
declare void @use(i64)

; CHECK-LABEL: @labelled(
; CHECK-NOT: #dbg_label
; CHECK: @use(i64 0)
; CHECK-NOT: #dbg_label
; CHECK: @use(i64 1)
define void @labelled() !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  #dbg_label(!4, !5)
  call void @use(i64 %i)
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "labelled", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILabel(scope: !3, name: "again", file: !2, line: 2)
!5 = !DILocation(line: 2, scope: !3)
