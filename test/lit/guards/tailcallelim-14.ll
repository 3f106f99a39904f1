; RUN: miniopt --subset=lab -tailcallelim %s | %valid14 | FileCheck %s
declare void @a()
declare void @llvm.lifetime.end.p0i8(i64, i8*)

; The callee still reads what %p points to.
; CHECK-LABEL: define {{.*}}@sharedMemoryEnds(
; CHECK: more:
; CHECK: @sharedMemoryEnds(
define i32 @sharedMemoryEnds(i32 %n, i8* %p) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @sharedMemoryEnds(i32 %m, i8* %p)
  call void @llvm.lifetime.end.p0i8(i64 1, i8* %p)
  ret i32 %r
}

; The lab has no tail marker.
; CHECK-LABEL: define {{.*}}@notMarked(
; CHECK: {{^}}  call void @a()
define void @notMarked() {
  call void @a()
  ret void
}
