; RUN: miniopt -globaldce %s | %valid14 | FileCheck %s
; The call is read as a debug record, and needs its declaration again when it is printed.
; CHECK: call void @llvm.dbg.value(metadata i32* %p,
; CHECK: declare void @llvm.dbg.value(metadata, metadata, metadata) #
define void @f(i32* %p) !dbg !4 {
  call void @llvm.dbg.value(metadata i32* %p, metadata !5, metadata !DIExpression()), !dbg !6
  ret void
}
declare void @llvm.dbg.value(metadata, metadata, metadata) nounwind

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "p", arg: 1, scope: !4)
!6 = !DILocation(line: 1, scope: !4)
