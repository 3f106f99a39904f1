; BPF's back end needs the type that each of these calls names, so calls that name different ones both stay.
; RUN: miniopt -early-cse %s | %valid | %keeps %s
declare ptr @llvm.preserve.union.access.index.p0.p0(ptr, i32 immarg) memory(none) nounwind willreturn
declare void @use(ptr, ptr, ptr)

define void @fields(ptr %p) {
  %first = call ptr @llvm.preserve.union.access.index.p0.p0(ptr %p, i32 1), !llvm.preserve.access.index !0
  %gone = call ptr @llvm.preserve.union.access.index.p0.p0(ptr %p, i32 1), !llvm.preserve.access.index !0
  %kept = call ptr @llvm.preserve.union.access.index.p0.p0(ptr %p, i32 1), !llvm.preserve.access.index !1
  call void @use(ptr %first, ptr %gone, ptr %kept)
  ret void
}

!0 = !DICompositeType(tag: DW_TAG_union_type, name: "one")
!1 = !DICompositeType(tag: DW_TAG_union_type, name: "other")
