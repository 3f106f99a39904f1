; RUN: miniopt -inline %s | %valid | FileCheck %s
; RUN: miniopt -always-inline %s | %valid | FileCheck %s --check-prefix=FORCED
; RUN: miniopt -O0 %s | FileCheck %s --check-prefix=FORCED
target triple = "x86_64-linux-gnu"
declare void @use(...)
declare i32 @personality(...)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.va_start.p0(ptr)
declare ptr @llvm.returnaddress(i32)

define i32 @twice(i32 %x) { %y = shl i32 %x, 1  ret i32 %y }
define i32 @forced(i32 %x) alwaysinline { ret i32 %x }
define void @costlyIf(i1 %c) {
  br i1 %c, label %costly, label %end
costly:
  call void (...) @use(i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14)
  call void (...) @use(i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14)
  call void (...) @use(i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14)
  br label %end
end:
  ret void
}

; CHECK-LABEL: define i32 @cost
; CHECK-NEXT: %y.i = shl i32 %a, 1
; CHECK-NEXT: call void @costlyIf(i1 %c)
; CHECK-NOT: call
; CHECK: ret i32 %y.i
; FORCED-LABEL: define i32 @cost
; FORCED: call i32 @twice
; FORCED-NOT: @forced
define i32 @cost(i32 %a, i1 %c) {
  %r = call i32 @twice(i32 %a)
  call void @costlyIf(i1 %c)
  call void @costlyIf(i1 false)
  %s = call i32 @forced(i32 %r)
  ret i32 %s
}

define void @changesCopy(ptr byval(i64) %p) { store i64 0, ptr %p  ret void }
define void @grows(i32 %n) {
  %fixed = alloca i32
  %dynamic = alloca i32, i32 %n
  call void (...) @use(ptr %fixed, ptr %dynamic)
  ret void
}
define void @passesOn(ptr %p) { tail call void (...) @use(ptr %p)  ret void }

; CHECK-LABEL: define void @frames
; CHECK-DAG: %p.i = alloca i64
; CHECK-DAG: %fixed.i = alloca i32
; CHECK: later:
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr %p.i, ptr %local, i64 8
; CHECK-NEXT: store i64 0, ptr %p.i
; CHECK-NEXT: @llvm.stacksave
; CHECK: @llvm.stackrestore
; CHECK-NEXT: {{^}}  call void (...) @use(ptr %local)
define void @frames(i32 %n) {
  %local = alloca i64
  br label %later
later:
  call void @changesCopy(ptr byval(i64) %local)
  call void @grows(i32 %n)
  call void @passesOn(ptr %local)
  ret void
}

; CHECK-LABEL: define void @unwinds
; CHECK: invoke void (...) @use(ptr null)
; CHECK-NEXT: unwind label %handler
define void @unwinds() personality ptr @personality {
  invoke void @passesOn(ptr null) to label %end unwind label %handler
handler:
  %e = landingpad { ptr, i32 } cleanup
  br label %end
end:
  ret void
}

define weak void @weak() { ret void }
define void @marked() noinline { ret void }
define void @jumps() { call i32 @setjmp(ptr null)  ret void }
define void @variadic(...) { call void @llvm.va_start.p0(ptr null)  ret void }
define void @looksUp() { call ptr @llvm.returnaddress(i32 0)  ret void }
define void @lookedAt() { call void @looksUp()  ret void }
define void @needsAvx() "target-features"="+avx" { ret void }

; CHECK-LABEL: define void @never
; CHECK-NEXT: @weak
; CHECK-NEXT: @marked
; CHECK-NEXT: @jumps
; CHECK-NEXT: @variadic
; CHECK-NEXT: @looksUp
; CHECK-NEXT: @lookedAt
; CHECK-NEXT: @needsAvx
; CHECK-NEXT: @twice(i64 1)
; CHECK-NEXT: @never
define void @never() {
  call void @weak()
  call void @marked()
  call void @jumps()
  call void (...) @variadic()
  call void @looksUp()
  call void @lookedAt()
  call void @needsAvx()
  call i32 @twice(i64 1)
  call void @never()
  ret void
}
