; A call of llvm.dbg.value is held as a record. Its declaration stays all the same, with its attributes.
; RUN: miniopt -strip-dead-prototypes %s | %valid14 | FileCheck %s --implicit-check-not=@only_described
; CHECK: call void @llvm.dbg.value(metadata i32* undef
; CHECK: declare void @llvm.dbg.value(metadata, metadata, metadata) #0
@only_described = external global i32

define void @f() !dbg !3 {
  call void @llvm.dbg.value(metadata i32* @only_described, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata) nounwind readnone

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
