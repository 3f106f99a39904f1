; What becomes of the debug records that name a slot.
; RUN: miniopt -mem2reg %s | %valid | FileCheck %s
; RUN: miniopt -sroa %s | %valid | FileCheck %s --check-prefixes=CHECK,SROA

; Only a declaration of the plain slot, or of what it points to, follows the stores.
; CHECK-LABEL: @records(
; CHECK-NOT: #dbg_value(ptr %p
; CHECK: #dbg_value(ptr %p, ![[#]], !DIExpression(), ![[#]])
; CHECK-NEXT: #dbg_value(ptr %p, ![[#]], !DIExpression(DW_OP_deref), ![[#]])
; CHECK-NOT: #dbg_value(ptr %p
; CHECK: ret void
define void @records(ptr %p) !dbg !3 {
  %a = alloca ptr
    #dbg_declare(ptr %a, !5, !DIExpression(), !7)
    #dbg_declare(ptr %a, !6, !DIExpression(DW_OP_deref), !7)
    #dbg_declare(ptr %a, !6, !DIExpression(DW_OP_deref, DW_OP_deref), !7)
    #dbg_declare(ptr %a, !6, !DIExpression(DW_OP_neg), !7)
    #dbg_value(ptr %a, !6, !DIExpression(), !7)
    #dbg_declare(!{}, !6, !DIExpression(), !7)
  store ptr %p, ptr %a
  ret void
}

; These variables are at the parameter's address, and not in the slot that held it.
; CHECK-LABEL: @otherAddresses(
; CHECK-NEXT: #dbg_declare(ptr %p
; CHECK-NEXT: #dbg_declare(ptr %p
; CHECK-NEXT: #dbg_declare(ptr @g
; CHECK-NEXT: ret void
@g = global i64 0
define void @otherAddresses(ptr %p) !dbg !10 {
  %a = alloca ptr
  store ptr %p, ptr %a
  %loaded = load ptr, ptr %a
    #dbg_declare(ptr %loaded, !11, !DIExpression(), !12)
    #dbg_declare(ptr %p, !11, !DIExpression(), !12)
    #dbg_declare(ptr @g, !11, !DIExpression(), !12)
  ret void
}

; The declaration is split with the slot. The record whose value is the slot's address is not.
; SROA-LABEL: @pieces(
; SROA-NOT: DW_OP_LLVM_fragment
; SROA: #dbg_value(i32 %x, ![[#]], !DIExpression(DW_OP_LLVM_fragment, 32, 32), ![[#]])
; SROA-NEXT: ret void
define void @pieces(i32 %x) !dbg !20 {
  %a = alloca [2 x i32]
    #dbg_declare(ptr %a, !21, !DIExpression(), !22)
    #dbg_value(ptr %a, !23, !DIExpression(), !22)
    #dbg_declare(!{}, !23, !DIExpression(), !22)
  %second = getelementptr i32, ptr %a, i32 1
  store i32 %x, ptr %second
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "records", file: !1, type: !8, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "a", scope: !3, type: !4)
!6 = !DILocalVariable(name: "b", scope: !3, type: !4)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "otherAddresses", file: !1, type: !8, unit: !0, spFlags: DISPFlagDefinition)
!11 = !DILocalVariable(name: "a", scope: !10, type: !4)
!12 = !DILocation(line: 2, scope: !10)
!20 = distinct !DISubprogram(name: "pieces", file: !1, type: !8, unit: !0, spFlags: DISPFlagDefinition)
!21 = !DILocalVariable(name: "a", scope: !20, type: !4)
!22 = !DILocation(line: 3, scope: !20)
!23 = !DILocalVariable(name: "b", scope: !20, type: !4)
