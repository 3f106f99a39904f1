; LLVM drops all debug information if a call that it could inline has no location.
; RUN: miniopt -passes=mem2reg,ipsccp,internalize %s | %valid | FileCheck %s
; RUN: miniopt -passes=verify %s | FileCheck %s --check-prefix=UNCHANGED
; UNCHANGED-NOT: line: 0
declare void @plain()
define void @callee() !dbg !3 {
  ret void
}
define weak void @replaceable() !dbg !4 {
  ret void
}

; CHECK-LABEL: @through_parameter(
; CHECK: call void @callee(), !dbg [[PARAMETER:![0-9]+]]
define internal void @through_parameter(ptr %f) !dbg !5 {
  call void %f()
  ret void
}

; CHECK-LABEL: @main(
; CHECK: call void @callee(), !dbg [[SLOT:![0-9]+]]
; CHECK: call void @replaceable(), !dbg
; CHECK: call void @through_parameter(ptr @callee), !dbg !7
; CHECK: call void @plain(){{$}}
define void @main() !dbg !6 {
  %slot = alloca ptr
  store ptr @callee, ptr %slot
  %f = load ptr, ptr %slot
  call void %f()
  call void @replaceable()
  call void @through_parameter(ptr @callee), !dbg !7
  call void @plain()
  ret void
}

; CHECK-LABEL: @undescribed(
; CHECK: call void @callee(){{$}}
define void @undescribed() {
  call void @callee()
  ret void
}

; CHECK-DAG: [[PARAMETER]] = !DILocation(line: 0, scope: !5)
; CHECK-DAG: [[SLOT]] = !DILocation(line: 0, scope: !6)
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "callee", type: !8, unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "replaceable", type: !8, unit: !1, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "through_parameter", type: !8, unit: !1, spFlags: DISPFlagDefinition)
!6 = distinct !DISubprogram(name: "main", type: !8, unit: !1, spFlags: DISPFlagDefinition)
!7 = !DILocation(line: 3, scope: !6)
!8 = !DISubroutineType(types: !{})
