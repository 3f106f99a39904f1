; RUN: miniopt -mergereturn %s | %valid | FileCheck %s
declare void @a()
declare void @b()
declare void @c()
declare void @use(i32)
declare i32 @get()
declare i1 @test()
declare void @llvm.donothing()
declare i32 @personality(...)

; There is nothing to merge.
; CHECK-LABEL: define {{.*}}@oneReturn(
; CHECK-NEXT: ret i32 1
define i32 @oneReturn() {
  ret i32 1
}

; Returns and dead ends are merged apart.
; CHECK-LABEL: define {{.*}}@noResult(
; CHECK: one:
; CHECK-NEXT: br label %return
; CHECK: three:
; CHECK-NEXT: br label %never
; CHECK: return:
; CHECK-NEXT: ret void
; CHECK: never:
; CHECK-NEXT: unreachable
define void @noResult(i32 %x) {
entry:
  switch i32 %x, label %one [ i32 1, label %two  i32 2, label %three  i32 3, label %four ]
one:
  ret void
two:
  ret void
three:
  unreachable
four:
  unreachable
}

; The cast and the ret belong to the call.
; CHECK-LABEL: define {{.*}}@mustTailWithCast(
; CHECK: %p = bitcast ptr %r to ptr
; CHECK-NEXT: ret ptr %p
define ptr @mustTailWithCast(i32 %x) {
entry:
  switch i32 %x, label %one [ i32 1, label %two  i32 2, label %three ]
one:
  ret ptr null
two:
  ret ptr @a
three:
  %r = musttail call ptr @mustTailWithCast(i32 0)
  %p = bitcast ptr %r to ptr
  ret ptr %p
}

; Other intrinsics do not need their ret.
; CHECK-LABEL: define {{.*}}@intrinsicBefore(
; CHECK: call void @llvm.donothing()
; CHECK-NEXT: br label %return
define void @intrinsicBefore(i1 %c) {
entry:
  br i1 %c, label %one, label %two
one:
  call void @llvm.donothing()
  ret void
two:
  ret void
}

; Control flow among funclets is left alone.
; CHECK-LABEL: define {{.*}}@funclets(
; CHECK: one:
; CHECK: ret void
; CHECK: two:
; CHECK: ret void
define void @funclets(i1 %c) personality ptr @personality {
entry:
  invoke void @a() to label %start unwind label %pad
pad:
  %token = cleanuppad within none []
  cleanupret from %token unwind to caller
start:
  br i1 %c, label %one, label %two
one:
  ret void
two:
  ret void
}
