; Another thread may write what a function watches, also where a given attribute hides the access that shows it.
; RUN: miniopt -passes=function-attrs,infer-noalias %s | %valid | FileCheck %s --implicit-check-not="noalias %"
; Only the functions with a CHECK line are marked.
@a = global i32 0
declare void @spin(ptr) memory(argmem: readwrite) nosync
declare void @pure() memory(none)
declare void @llvm.prefetch.p0(ptr nocapture, i32, i32, i32) memory(argmem: readwrite, inaccessiblemem: readwrite) nosync
declare i64 @llvm.aarch64.ldaxr.p0(ptr) memory(argmem: readwrite)
declare i64 @strlen(ptr)

define void @wait(ptr %p) memory(argmem: readwrite) {
  load atomic i32, ptr %p acquire, align 4
  ret void
}

define void @poll(ptr %p) {
  load volatile i32, ptr %p
  ret void
}

define void @clear(ptr %p) memory(argmem: readwrite) {
  store i32 0, ptr %p
  ret void
}

define internal void @defined_callee(ptr %p) {
  call void @wait(ptr %p)
  ret void
}

define internal void @declared_callee(ptr %p) {
  call void @spin(ptr %p)
  ret void
}

define internal void @intrinsic_callee(ptr %p) {
  call i64 @llvm.aarch64.ldaxr.p0(ptr elementtype(i32) %p)
  ret void
}

define internal void @hidden_by_call(ptr %p) {
  call void @poll(ptr %p) memory(argmem: readwrite)
  ret void
}

define internal void @hidden_by_function(ptr %p) memory(argmem: readwrite) {
  load volatile i32, ptr %p
  ret void
}

; CHECK: @plain(ptr {{.*}}noalias %p)
define internal void @plain(ptr %p) {
  call void @clear(ptr %p)
  call void @pure()
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 0, i32 1)
  call i64 @strlen(ptr %p)
  ret void
}

; CHECK: @given(ptr {{.*}}noalias %p)
define internal void @given(ptr %p) memory(argmem: readwrite) {
  store i32 0, ptr %p
  ret void
}

; CHECK: @polls_its_frame(ptr {{.*}}noalias %p)
define internal void @polls_its_frame(ptr %p) {
  %slot = alloca i32
  store volatile i32 0, ptr %slot
  store i32 0, ptr %p
  ret void
}

define void @caller() {
  call void @defined_callee(ptr @a)
  call void @declared_callee(ptr @a)
  call void @intrinsic_callee(ptr @a)
  call void @hidden_by_call(ptr @a)
  call void @hidden_by_function(ptr @a)
  call void @plain(ptr @a)
  call void @given(ptr @a)
  call void @polls_its_frame(ptr @a)
  ret void
}
