; RUN: miniopt -mem2reg %s | %valid | FileCheck %s
; RUN: miniopt '-passes=mem2reg<uninit=zero>' %s | FileCheck %s --check-prefix=ZERO
declare void @use(ptr)

; The phi's name is taken, and %dead needs no phi.
; CHECK-LABEL: @diamond
; CHECK-NOT: alloca
; CHECK: merge:
; CHECK-NEXT: %x.merge.phi0.1 = phi i32 [ 1, %entry ], [ 2, %then ]
; CHECK-NEXT: %x.merge.phi0 = add i32 %x.merge.phi0.1, 1
define i32 @diamond(i1 %c) {
entry:
  %x = alloca i32
  %dead = alloca i32
  store i32 1, ptr %x
  store i32 1, ptr %dead
  br i1 %c, label %then, label %merge
then:
  store i32 2, ptr %x
  store i32 2, ptr %dead
  br label %merge
merge:
  %v = load i32, ptr %x
  %x.merge.phi0 = add i32 %v, 1
  ret i32 %x.merge.phi0
}

; CHECK-LABEL: @uninitialized
; CHECK-NEXT: ret { i8, ptr } undef
; ZERO-LABEL: @uninitialized
; ZERO-NEXT: ret { i8, ptr } zeroinitializer
define { i8, ptr } @uninitialized() {
  %x = alloca { i8, ptr }
  %v = load { i8, ptr }, ptr %x
  ret { i8, ptr } %v
}

; A load before the store in a loop sees the last round's value, unless the memory is fresh each round.
; CHECK-LABEL: @loop
; CHECK: [[LAST:%.*]] = phi ptr [ undef, %entry ], [ %next, %loop ]
; CHECK: @use(ptr [[LAST]])
; CHECK-NEXT: @use(ptr undef)
; CHECK-NEXT: @use(ptr undef)
define void @loop(ptr %p) {
entry:
  %kept = alloca ptr
  %marked = alloca ptr
  br label %loop
loop:
  %fresh = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %marked)
  %a = load ptr, ptr %kept
  %b = load ptr, ptr %fresh
  %c = load ptr, ptr %marked
  call void @use(ptr %a)
  call void @use(ptr %b)
  call void @use(ptr %c)
  %next = load ptr, ptr %p
  store ptr %next, ptr %kept
  store ptr %next, ptr %fresh
  store ptr %next, ptr %marked
  br label %loop
}

; Undef may become a value that is surely not poison, and no other.
; CHECK-LABEL: @partlyInitialized
; CHECK: [[X:%.*]] = phi i32 [ undef, %entry ], [ %maybePoison, %then ]
; CHECK-NEXT: add i32 [[X]], %definite
define i32 @partlyInitialized(i1 %c, i32 %maybePoison, i32 noundef %definite) {
entry:
  %x = alloca i32
  %y = alloca i32
  br i1 %c, label %then, label %merge
then:
  store i32 %maybePoison, ptr %x
  store i32 %definite, ptr %y
  br label %merge
merge:
  %a = load i32, ptr %x
  %b = load i32, ptr %y
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: @edges
; CHECK: phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ], [ undef, %dead ]
define i32 @edges(i32 %n) {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  switch i32 %n, label %other [ i32 0, label %done i32 1, label %done ]
other:
  store i32 2, ptr %x
  br label %done
dead:
  store i32 %late, ptr %x
  %late = load i32, ptr %x
  br label %done
done:
  %v = load i32, ptr %x
  ret i32 %v
}

; CHECK-LABEL: @throughPointer
; CHECK-NEXT: ret i32 7
define i32 @throughPointer() {
  %x = alloca i32
  %p = alloca ptr
  store ptr %x, ptr %p
  %q = load ptr, ptr %p
  store i32 7, ptr %q
  %v = load i32, ptr %x
  ret i32 %v
}

; CHECK-LABEL: @stays
; CHECK-COUNT-7: alloca
define void @stays(ptr %out, i32 %n) {
  %passed = alloca i32
  %stored = alloca i32
  %volatile = alloca i32
  %atomic = alloca i32
  %punned = alloca i32
  %indexed = alloca [2 x i32]
  %many = alloca i32, i32 %n
  call void @use(ptr %passed)
  store ptr %stored, ptr %out
  store volatile i32 0, ptr %volatile
  store atomic i32 0, ptr %atomic seq_cst, align 4
  store float 0.0, ptr %punned
  %second = getelementptr i32, ptr %indexed, i32 1
  store i32 0, ptr %many
  ret void
}
