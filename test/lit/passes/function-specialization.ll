; RUN: miniopt -function-specialization -verify-each %s | %valid | FileCheck %s
; RUN: miniopt -function-specialization --subset=lab %s | FileCheck %s --check-prefix=LAB
; LAB-NOT: specialized
$group = comdat any
@sink = global i32 0
@member = internal global i32 0, comdat($group)
declare void @first()
declare void @second()
declare void @once() noduplicate
declare void @llvm.localescape(...)

define internal void @inGroup() comdat($group) { ret void }

define void @walk(ptr %visit, i32 %depth) {
  %slot = alloca i32
  call void %visit()
  %more = icmp sgt i32 %depth, 0
  br i1 %more, label %deeper, label %end
deeper:
  %less = sub i32 %depth, 1
  call void @walk(ptr %visit, i32 %less)
  br label %end
end:
  ret void
}

define void @wrapper(ptr %visit) {
  %depth = load i32, ptr @sink
  call void @walk(ptr %visit, i32 %depth)
  ret void
}

define void @loop(i32 %bound, i32 %divisor, i32 %stored) {
  br label %body
body:
  %i = phi i32 [ 0, %0 ], [ %next, %body ]
  %q = udiv i32 %i, %divisor
  store volatile i32 %q, ptr @sink
  store volatile i32 %stored, ptr @sink
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %bound
  br i1 %again, label %body, label %end
end:
  ret void
}

; CHECK-LABEL: @pays(
; CHECK-NEXT: call void @wrapper.specialized(ptr @first)
; CHECK-NEXT: call void @walk.specialized(ptr @first, i32 3)
; CHECK-NEXT: call void @walk.specialized.2(ptr @second, i32 3)
; CHECK-NEXT: call void @loop.specialized(i32 4, i32 %x, i32 %x)
; CHECK-NEXT: call void @loop(i32 400, i32 %x, i32 7)
; CHECK-NEXT: call void @loop.specialized.2(i32 %x, i32 10,
; CHECK-NEXT: call void @loop.specialized.3(
; CHECK-NEXT: call void @loop.specialized.4(
; CHECK-NEXT: call void @loop(i32 %x, i32 13,
define void @pays(i32 %x) {
  call void @wrapper(ptr @first)
  call void @walk(ptr @first, i32 3)
  call void @walk(ptr @second, i32 3)
  call void @loop(i32 4, i32 %x, i32 %x)
  call void @loop(i32 400, i32 %x, i32 7)
  call void @loop(i32 %x, i32 10, i32 %x)
  call void @loop(i32 %x, i32 11, i32 %x)
  call void @loop(i32 %x, i32 12, i32 %x)
  call void @loop(i32 %x, i32 13, i32 %x)
  ret void
}

define weak void @replaceable(ptr %f) { call void %f()  ret void }
define void @small(ptr %f) optsize { call void %f()  ret void }
define void @exported(ptr %f) "wasm-export-name"="api" { call void %f()  ret void }
define void @withPrologue(ptr %f) prologue i8 144 { call void %f()  ret void }
define void @withPrefix(ptr %f) prefix i8 144 { call void %f()  ret void }
define void @unique(ptr %f) { call void %f()  call void @once()  ret void }
define void @grouped(ptr %f) comdat($group) { call void %f(ptr @member)  ret void }
define void @groupedPersonality(ptr %f) comdat($group) personality ptr @inGroup { call void %f()  ret void }
define void @copied(ptr byval(i8) %f) { call void %f()  ret void }
define void @lending(ptr %f) {
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  call void %f()
  ret void
}
define void @labelled(ptr %f) {
  br label %label
label:
  call void %f(ptr blockaddress(@labelled, %label))
  ret void
}

; CHECK-LABEL: @stays(
; CHECK-NOT: specialized
define void @stays() comdat($group) {
  call void @replaceable(ptr @first)
  call void @small(ptr @first)
  call void @exported(ptr @first)
  call void @withPrologue(ptr @first)
  call void @withPrefix(ptr @first)
  call void @unique(ptr @first)
  call void @grouped(ptr @first)
  call void @groupedPersonality(ptr @first)
  call void @copied(ptr byval(i8) @first)
  call void @lending(ptr @first)
  call void @labelled(ptr @first)
  call void @wrapper(ptr @inGroup)
  call void @wrapper(ptr @second) cold
  ret void
}

; CHECK-LABEL: @savesSpace(
; CHECK-NEXT: call void @wrapper(
define void @savesSpace() minsize {
  call void @wrapper(ptr @first)
  ret void
}

define void @described(ptr %f) !dbg !3 {
    #dbg_value(ptr %f, !6, !DIExpression(), !5)
  call void %f(), !dbg !5
  ret void, !dbg !5
}

define void @method(ptr %f) !dbg !7 { call void %f()  ret void }
define void @inTable(ptr %f) unnamed_addr jumptable { call void %f()  ret void }

define void @callsDescribed() {
  call void @described(ptr @first)
  call void @method(ptr @first)
  call void @inTable(ptr @first)
  ret void
}

; CHECK-LABEL: define internal void @wrapper.specialized(
; CHECK: call void @walk.specialized(ptr @first,
; CHECK-LABEL: define internal void @walk.specialized(
; CHECK: call void @first()
; CHECK: call void @walk.specialized(ptr @first,
; CHECK-LABEL: define internal void @loop.specialized.2(
; CHECK: udiv i32 %i, 10
; CHECK-LABEL: define internal void @described.specialized({{.*}} !dbg
; CHECK-NEXT: #dbg_value(
; CHECK-NEXT: call void @first(), !dbg ![[PLACE:[0-9]+]]
; CHECK: define internal void @method.specialized({{.*}} !dbg ![[METHOD:[0-9]+]]
; CHECK: define internal void @inTable.specialized(ptr %f) unnamed_addr
; CHECK-DAG: ![[PLACE]] = !DILocation(line: 2, {{.*}}inlinedAt:
; CHECK-DAG: ![[METHOD]] = distinct !DISubprogram({{.*}}declaration:

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "described", file: !2, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !1, retainedNodes: !{!6})
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 2, scope: !3)
!6 = !DILocalVariable(name: "f", arg: 1, scope: !3, file: !2, line: 1)
!7 = distinct !DISubprogram(name: "method", scope: !8, type: !4, spFlags: DISPFlagDefinition, unit: !1, declaration: !9)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", identifier: "_ZTS1S")
!9 = !DISubprogram(name: "method", scope: !8, type: !4, spFlags: 0)
