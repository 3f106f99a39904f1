; Wrong rewrites of memory accesses and calls.
; RUN: %status 4 env PATH= %build/bin/miniopt -w -j1 --prove %s 2>&1 | FileCheck %s

@g = global i32 0
declare void @unknown()
declare void @takes(ptr)
declare i32 @getarray(ptr)
declare i32 @getint()
declare void @putint(i32)

; CHECK: @src_alias: wrong: for %p = [[OBJECT:[^,]+]], %q = [[OBJECT]] it returns 1, not 2
define i32 @src_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret i32 1
}

; CHECK-LABEL: @src_past_call: wrong: it returns 1, not 0
; CHECK: @unknown stores i32 0 at @g
define i32 @src_past_call() {
  store i32 1, ptr @g
  call void @unknown()
  %r = load i32, ptr @g
  ret i32 %r
}
define i32 @tgt_past_call() {
  store i32 1, ptr @g
  call void @unknown()
  ret i32 1
}

; CHECK-LABEL: @src_seen: wrong: it leaves 0 in @g when it calls @unknown, not 1
define void @src_seen() {
  store i32 1, ptr @g
  call void @unknown()
  store i32 2, ptr @g
  ret void
}
define void @tgt_seen() {
  call void @unknown()
  store i32 2, ptr @g
  ret void
}

; CHECK-LABEL: @src_escaped: wrong: it leaves {{.*}} in %slot when it calls @unknown, not 2
define void @src_escaped() {
  %slot = alloca i32
  call void @takes(ptr %slot)
  store i32 2, ptr %slot
  call void @unknown()
  ret void
}
define void @tgt_escaped() {
  %slot = alloca i32
  call void @takes(ptr %slot)
  call void @unknown()
  ret void
}

; CHECK-LABEL: @src_merged: wrong: it calls @putint(0), where the original calls @getint()
define void @src_merged() {
  %a = call i32 @getint()
  %b = call i32 @getint()
  call void @putint(i32 %b)
  ret void
}
define void @tgt_merged() {
  %a = call i32 @getint()
  call void @putint(i32 %a)
  ret void
}

; CHECK-LABEL: @src_array: wrong: it returns 5, not 0
; CHECK: @getarray returns 1
define i32 @src_array() {
  %items = alloca [16 x i32]
  store i32 5, ptr %items
  %count = call i32 @getarray(ptr %items)
  %r = load i32, ptr %items
  ret i32 %r
}
define i32 @tgt_array() {
  %items = alloca [16 x i32]
  %count = call i32 @getarray(ptr %items)
  ret i32 5
}

; CHECK-LABEL: @src_volatile: wrong: it returns, where the original makes a volatile load at @g
define void @src_volatile() {
  %unused = load volatile i32, ptr @g
  ret void
}
define void @tgt_volatile() {
  ret void
}

; CHECK-LABEL: @src_nounwind: wrong: {{.*}}the call unwinds in spite of nounwind
; CHECK: @unknown unwinds
define void @src_nounwind() {
  call void @unknown()
  ret void
}
define void @tgt_nounwind() {
  call void @unknown() nounwind
  ret void
}

; CHECK-LABEL: @src_readonly: wrong: {{.*}}it writes memory that its attributes say it does not
define void @src_readonly(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_readonly(ptr readonly %p) {
  store i8 0, ptr %p
  ret void
}

; CHECK-LABEL: @src_inbounds: wrong: it returns poison
; CHECK: %r is poison: inbounds leaves the object
define ptr @src_inbounds() {
  %r = getelementptr i8, ptr @g, i64 5
  ret ptr %r
}
define ptr @tgt_inbounds() {
  %r = getelementptr inbounds i8, ptr @g, i64 5
  ret ptr %r
}

; CHECK-LABEL: @src_aligned: wrong: {{.*}}the address need not be a multiple of 8
define i32 @src_aligned(ptr %p) {
  %r = load i32, ptr %p, align 4
  ret i32 %r
}
define i32 @tgt_aligned(ptr %p) {
  %r = load i32, ptr %p, align 8
  ret i32 %r
}

; CHECK-LABEL: @src_transfer: wrong: it returns, where the original makes a volatile transfer to %slot
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @src_transfer() {
  %slot = alloca i32
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 4, i1 true)
  ret void
}
define void @tgt_transfer() {
  ret void
}

; CHECK-LABEL: @src_exchange: wrong: {{.*}} cmpxchg from 1 to 3 at {{.*}} original makes a seq_cst cmpxchg from 1 to 2 at
define void @src_exchange(ptr %p) {
  cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
  ret void
}
define void @tgt_exchange(ptr %p) {
  cmpxchg ptr %p, i32 1, i32 3 seq_cst seq_cst
  ret void
}

; CHECK-LABEL: @src_update: wrong: {{.*}} atomicrmw sub of 1 at {{.*}} original makes a seq_cst atomicrmw add of 1 at
define void @src_update(ptr %p) {
  atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
define void @tgt_update(ptr %p) {
  atomicrmw sub ptr %p, i32 1 seq_cst
  ret void
}

; CHECK-LABEL: @src_write_only: wrong: {{.*}} returns poison
; CHECK: %r is poison: it is read from memory that may only be written
define i32 @src_write_only(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_write_only(ptr writeonly %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @src_copy_stays: wrong: {{.*}} stores a pointer that it has promised not to capture
define void @src_copy_stays(ptr %p, ptr %place) {
  store ptr %p, ptr %place
  ret void
}
define void @tgt_copy_stays(ptr nocapture %p, ptr %place) {
  store ptr %p, ptr %place
  ret void
}
