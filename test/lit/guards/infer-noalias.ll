; RUN: miniopt -passes=function-attrs,infer-noalias --respect-optnone %s | %valid | FileCheck %s --implicit-check-not="noalias %"
; RUN: miniopt -passes=function-attrs,infer-noalias --subset=lab %s | FileCheck %s --check-prefix=LAB
; RUN: miniopt -passes=function-attrs,infer-noalias --pass-remarks-missed=infer-noalias -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY --implicit-check-not='%n may point'
; WHY: %p may point to memory that the function also reaches in another way
; Only the functions with a CHECK line are marked.
; LAB: @alone(ptr %p, i32 %n)
@a = global i32 0
@b = global i32 0
@kept = global ptr null

; CHECK: @alone(ptr {{.*}}noalias %p, i32 %n)
define internal void @alone(ptr %p, i32 %n) {
  store i32 %n, ptr %p
  ret void
}

; It writes through some pointer, which cannot be to a local whose address is not kept.
; CHECK: @private_local(ptr {{.*}}noalias %p)
define internal void @private_local(ptr %p) {
  %q = load ptr, ptr @kept
  store i32 0, ptr %q
  store i32 1, ptr %p
  ret void
}

; The same, given a local whose address is kept, and given a variable.
define internal void @kept_local(ptr %p) {
  %q = load ptr, ptr @kept
  store i32 0, ptr %q
  store i32 1, ptr %p
  ret void
}
define internal void @any_variable(ptr %p) {
  %q = load ptr, ptr @kept
  store i32 0, ptr %q
  store i32 1, ptr %p
  ret void
}

; These name the variable that they are given.
define internal i32 @reads_by_name(ptr %p) {
  store i32 1, ptr %p
  %x = load i32, ptr @a
  ret i32 %x
}
define internal void @writes_by_name(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr @a
  ret void
}

; It is given a pointer that may be to @a.
define internal void @given_unknown(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr @a
  ret void
}

; The lanes of a vector are not compared.
define internal void @beside_lanes(ptr %p, <2 x ptr> %lanes) {
  store i32 1, ptr %p
  ret void
}

; Other modules may pass anything.
define void @visible(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; It asks to be left alone.
define internal void @unoptimized(ptr captures(none) %p) noinline optnone {
  store i32 1, ptr %p
  ret void
}

; Comparing each of so many arguments with every other would take too long.
define internal void @many(ptr %p, ...) {
  store i32 1, ptr %p
  ret void
}

; The mark would say nothing new.
define internal void @uncalled(ptr %p) {
  store i32 1, ptr %p
  ret void
}
define internal void @unused(ptr %p) {
  ret void
}
define internal void @copy(ptr byval(i32) %p) {
  store i32 1, ptr %p
  ret void
}

; Passing each parameter on in its place keeps them apart.
; CHECK: @passes_on(ptr {{.*}}noalias %p, ptr {{.*}}noalias %q)
define internal void @passes_on(ptr captures(none) %p, ptr captures(none) %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  call void @passes_on(ptr %p, ptr %q)
  ret void
}

; In the inner call both are the same.
define internal void @passes_twice(ptr captures(none) %p, ptr captures(none) %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  call void @passes_twice(ptr %p, ptr %p)
  ret void
}

; In the inner call both may be the same.
define internal void @passes_either(ptr captures(none) %p, ptr captures(none) %q, i1 %c) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %either = select i1 %c, ptr %p, ptr %q
  call void @passes_either(ptr %p, ptr %either, i1 %c)
  ret void
}

; The inner call finds the address that the outer one kept.
define internal void @keeps_and_passes_on(ptr %p) {
  %earlier = load ptr, ptr @kept
  store i32 0, ptr %earlier
  store i32 1, ptr %p
  store ptr %p, ptr @kept
  call void @keeps_and_passes_on(ptr %p)
  ret void
}

define void @caller(ptr %unknown, i1 %c) {
  %private = alloca i32
  %second = alloca i32
  %lanes = getelementptr i8, ptr @b, <2 x i64> zeroinitializer
  %shared = alloca i32
  store ptr %shared, ptr @kept
  call void @alone(ptr @a, i32 1)
  call void @private_local(ptr %private)
  call void @kept_local(ptr %shared)
  call void @any_variable(ptr @a)
  call i32 @reads_by_name(ptr @a)
  call void @writes_by_name(ptr @a)
  call void @given_unknown(ptr %unknown)
  call void @beside_lanes(ptr @a, <2 x ptr> %lanes)
  call void @visible(ptr @a)
  call void @unoptimized(ptr %private)
  call void @unused(ptr @a)
  call void (ptr, ...) @many(ptr @a,
    i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
    i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
    i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0,
    i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void @copy(ptr byval(i32) @a)
  call void @passes_on(ptr %private, ptr %second)
  call void @passes_twice(ptr %private, ptr %second)
  call void @passes_either(ptr %private, ptr %second, i1 %c)
  ret void
}

; A signal handler may write the variable while this waits.
define internal void @polls(ptr %p) {
  br label %wait
wait:
  %ready = load volatile i1, ptr %p
  br i1 %ready, label %end, label %wait
end:
  ret void
}
; CHECK: @polls_another(ptr {{.*}}noalias %p)
define internal void @polls_another(ptr %p) {
  %x = load volatile i32, ptr @b
  store i32 %x, ptr %p
  ret void
}
; CHECK: @compares(ptr {{.*}}noalias %p)
define internal void @compares(ptr %p) {
  %null = icmp eq ptr %p, null
  store i1 %null, ptr %p
  ret void
}
define void @starts_polling() {
  call void @polls(ptr @a)
  call void @polls_another(ptr @a)
  call void @compares(ptr @a)
  ret void
}
