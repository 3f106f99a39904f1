; RUN: miniopt -always-inline %s | %valid | FileCheck %s
declare void @use()

define void @described(i1 %c) alwaysinline !dbg !4 {
  br label %loop, !dbg !10
loop:
  call void @use()
  %unplaced = xor i1 %c, true
  call void @use(), !dbg !10
  br i1 %unplaced, label %loop, label %end, !dbg !10, !llvm.loop !20
end:
  ret void
}
define void @bare(i1 %c) alwaysinline {
  br label %loop
loop:
  %inverse = xor i1 %c, true
  br i1 %inverse, label %loop, label %end, !llvm.loop !21
end:
  ret void
}

; A call without a location gets that of the outer call, and any other instruction stays without.
; CHECK-LABEL: @both_described(
; CHECK: call void @use(), !dbg [[CALL:![0-9]+]]
; CHECK-NEXT: xor i1 %c, true{{$}}
; CHECK-NEXT: call void @use(), !dbg [[INNER:![0-9]+]]
; CHECK-NEXT: br {{.*}} !llvm.loop [[LOOP:![0-9]+]]
define void @both_described(i1 %c) !dbg !5 {
  call void @described(i1 %c), !dbg !11
  ret void
}

; All of a callee without locations stands at the call. Its loop keeps its node.
; CHECK-LABEL: @caller_described(
; CHECK: xor i1 %c, true, !dbg [[AT_CALL:![0-9]+]]
; CHECK-NEXT: br {{.*}} !llvm.loop !21
define void @caller_described(i1 %c) !dbg !6 {
  call void @bare(i1 %c), !dbg !12
  ret void
}

; A caller without locations gets none, not even through a loop.
; CHECK-LABEL: @callee_described(
; CHECK-NOT: !dbg
; CHECK: !llvm.loop [[PLAIN_LOOP:![0-9]+]]
define void @callee_described(i1 %c) {
  call void @described(i1 %c)
  ret void
}

; CHECK-DAG: [[CALL]] = !DILocation(line: 2,
; CHECK-DAG: [[AT_CALL]] = !DILocation(line: 3,
; CHECK-DAG: [[INNER]] = !DILocation(line: 1, scope: !4, inlinedAt:
; CHECK-DAG: [[LOOP]] = distinct !{[[LOOP]], [[INNER]], !22}
; CHECK-DAG: [[PLAIN_LOOP]] = distinct !{[[PLAIN_LOOP]], !22}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "described", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "both_described", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "caller_described", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 1, scope: !4)
!11 = !DILocation(line: 2, scope: !5)
!12 = !DILocation(line: 3, scope: !6)
!20 = distinct !{!20, !10, !22}
!21 = distinct !{!21, !22, !"no node"}
!22 = !{!"llvm.loop.mustprogress"}
