; RUN: miniopt --subset=lab -tailcallelim %s | %valid14 | FileCheck %s
declare void @a()
declare void @llvm.lifetime.end.p0i8(i64, i8*)

; The callee still reads what %p points to, so the marker must not run before it.
; CHECK-LABEL: define {{.*}}@sharedMemoryEnds(
; CHECK-NOT: call void @llvm.lifetime
; CHECK: br label %entry.loop
; CHECK-NOT: call void @llvm.lifetime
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

; The constant divides by zero, and @a may exit first.
; CHECK-LABEL: define {{.*}}@accumulationDivides(
; CHECK: call i32 @accumulationDivides(
@missing = extern_weak global i8
define i32 @accumulationDivides(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  call void @a()
  ret i32 0
more:
  %m = sub i32 %n, 1
  %r = call i32 @accumulationDivides(i32 %m)
  %s = add i32 %r, sdiv (i32 7, i32 ptrtoint (i8* @missing to i32))
  ret i32 %s
}

; The sum may be poison, and @a may exit first.
; CHECK-LABEL: define {{.*}}@earlyCallLosesPromises(
; CHECK-NOT: @earlyCallLosesPromises(
; CHECK: call i32 @llvm.ctpop.i32(i32 %sum)
declare i32 @llvm.ctpop.i32(i32)
define i32 @earlyCallLosesPromises(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  call void @a()
  ret i32 0
more:
  %m = sub i32 %n, 1
  %r = call i32 @earlyCallLosesPromises(i32 %m)
  %sum = add nsw i32 %n, 9
  %bits = call noundef i32 @llvm.ctpop.i32(i32 noundef %sum)
  %s = add i32 %r, %bits
  ret i32 %s
}

; The load cannot fault, but @a may change what it reads.
; CHECK-LABEL: define {{.*}}@readsAfterwards(
; CHECK: call i32 @readsAfterwards(
@total = global i32 0
define i32 @readsAfterwards(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  call void @a()
  ret i32 0
more:
  %m = sub i32 %n, 1
  %r = call i32 @readsAfterwards(i32 %m)
  %t = load i32, i32* @total
  %s = add i32 %r, %t
  ret i32 %s
}
