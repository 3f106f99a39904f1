; RUN: miniopt -strip-debug %s | %valid | FileCheck %s --implicit-check-not='!DI'

; Other tuples keep their positions, but LLVM takes no null among the properties of a loop.
; CHECK: ret void, !note !{!{null}, !"last"}
; CHECK: = !{!"llvm.loop.vectorize.followup_all", ![[#]]}
define void @f(i1 %again) !dbg !3 {
  br label %loop
loop:
  br i1 %again, label %loop, label %end, !llvm.loop !5
end:
  ret void, !note !{!{!3}, !"last"}
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{}))
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !{!5, !4, !6}
!6 = !{!"llvm.loop.vectorize.followup_all", !4, !7}
!7 = !{!"llvm.loop.isvectorized"}
