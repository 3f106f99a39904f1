; RUN: miniopt -passes='inline<threshold=1>,inline<only-new;threshold=1;favour-loops>' %s | %valid | FileCheck %s
; RUN: miniopt -passes='inline<threshold=1>,inline<only-new;threshold=1>' %s | %valid | FileCheck %s --check-prefix=PLAIN
@global = global ptr null

define void @work(ptr %p) {
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  store volatile ptr %p, ptr @global
  ret void
}

; CHECK-LABEL: @caller
; CHECK: call void @work(ptr %local)
; CHECK: loop:
; CHECK-NOT: call void @work(ptr %local)
; CHECK: store volatile ptr %local
; CHECK: call void @work(ptr @global)
; PLAIN-LABEL: @caller
; PLAIN-COUNT-3: call void @work
define void @caller(i1 %again) {
  %local = alloca i32
  call void @work(ptr %local)
  br label %loop
loop:
  call void @work(ptr %local)
  call void @work(ptr @global)
  br i1 %again, label %loop, label %end
end:
  ret void
}
