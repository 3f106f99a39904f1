; The slots of Rust, Zig, D, Fortran and C++ that sroa splits, and their neighbours that it must not.
; RUN: miniopt -sroa %s | %valid | FileCheck %s --implicit-check-not=alloca
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
@none = constant { i64, i64 } { i64 0, i64 1 }
@variable = global { i64, i64 } zeroinitializer
declare void @stop()

; CHECK-LABEL: @counted(
; CHECK: ret i32 %x
define i32 @counted(i32 %x) {
  %one = alloca { i32, i32 }, i64 1
  %three = alloca i32, i32 3
  %last = getelementptr i32, ptr %three, i64 2
  store i32 %x, ptr %last
  call void @llvm.memcpy.p0.p0.i64(ptr %one, ptr %last, i64 4, i1 false)
  %v = load i32, ptr %one
  ret i32 %v
}

; CHECK-LABEL: @flagAsByte(
; CHECK: zext i1 %flag to i8
define i1 @flagAsByte(i1 %flag) {
  %slot = alloca { i1, i8 }
  store i1 %flag, ptr %slot
  %byte = load i8, ptr %slot
  %again = trunc i8 %byte to i1
  ret i1 %again
}

; The whole byte passes through.
; CHECK-LABEL: @copiedTag(
; CHECK: [[BYTE:%.*]] = load i8, ptr %from
; CHECK-DAG: store i8 [[BYTE]], ptr %to
; CHECK-DAG: trunc i8 [[BYTE]] to i2
define i2 @copiedTag(ptr %from, ptr %to) {
  %slot = alloca i2
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 1, i1 false)
  %tag = load i2, ptr %slot
  ret i2 %tag
}

; CHECK-LABEL: @padding(
; CHECK: store i64 %x, ptr %to
; CHECK: @llvm.memset.p0.i64({{.*}}, i8 undef, i64 24
define void @padding(ptr %to, i64 %x) {
  %a = alloca [32 x i8], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 undef, i64 32, i1 false)
  store i64 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: @filledIsNoPadding(
; CHECK: alloca
define void @filledIsNoPadding(ptr %to) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @pointsIntoItself(
; CHECK: ret i64 %x
define i64 @pointsIntoItself(i64 %x) {
  %a = alloca { ptr, i64 }
  %inside = getelementptr i8, ptr %a, i64 8
  store ptr %inside, ptr %a
  store i64 %x, ptr %inside
  %v = load i64, ptr %inside
  ret i64 %v
}

; CHECK-LABEL: @followsPointerIntoItself(
; CHECK: alloca
define i64 @followsPointerIntoItself(i64 %x) {
  %a = alloca { ptr, i64 }
  %inside = getelementptr i8, ptr %a, i64 8
  store ptr %inside, ptr %a
  store i64 %x, ptr %inside
  %p = load ptr, ptr %a
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: @typesOfCopies(
; CHECK: load i32, ptr %p, align 8, !tbaa
; CHECK: load i32, ptr %q, align 8, !tbaa
; CHECK: load i64, ptr %q, align 8{{$}}
define i64 @typesOfCopies(ptr %p, ptr %q) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  %c = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 16, i1 false), !tbaa !2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %q, i64 16, i1 false), !tbaa.struct !3
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %c, ptr align 8 %q, i64 16, i1 false), !tbaa.struct !3
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %z = load i64, ptr %c
  ret i64 %z
}

; CHECK-LABEL: @minimum(
; CHECK: select i1 %less, i32 {{%.*}}, i32 %y
define i32 @minimum(ptr %p, i32 %y) {
  %a = alloca i32
  store i32 %y, ptr %a
  %x = load i32, ptr %p
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, ptr %p, ptr %a
  %v = load i32, ptr %least
  ret i32 %v
}

; CHECK-LABEL: @otherArmMayFault(
; CHECK-COUNT-3: alloca
define void @otherArmMayFault(ptr %p, i1 %c) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  %d = alloca [2 x i32]
  %never = select i1 %c, ptr %p, ptr %a
  %x = load i32, ptr %never
  %first = load i32, ptr %p
  %further = select i1 %c, ptr %p, ptr %b
  %second = getelementptr i32, ptr %further, i64 1
  %y = load i32, ptr %second
  call void @stop()
  %freed = select i1 %c, ptr %p, ptr %d
  %z = load i32, ptr %freed
  ret void
}

; CHECK-LABEL: @slotOrConstant(
; CHECK: phi i64
define void @slotOrConstant(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ @none, %other ]
  call void @stop()
  %v = load i64, ptr %chosen
  store i64 %v, ptr %to
  ret void
}

; CHECK-LABEL: @slotOrCertainlyRead(
; CHECK: other:
; CHECK-NEXT: load i64, ptr %p
define void @slotOrCertainlyRead(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ %p, %other ]
  %v = load i64, ptr %chosen
  store i64 %v, ptr %to
  ret void
}

; CHECK-LABEL: @perhapsNotRead(
; CHECK: alloca
define void @perhapsNotRead(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ %p, %other ]
  call void @stop()
  %v = load i64, ptr %chosen
  store i64 %v, ptr %to
  ret void
}

; CHECK-LABEL: @writtenBeforeRead(
; CHECK: alloca
define void @writtenBeforeRead(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ @none, %other ]
  store i64 2, ptr %a
  %v = load i64, ptr %chosen
  store i64 %v, ptr %to
  ret void
}

; CHECK-LABEL: @writtenThrough(
; CHECK: alloca
define void @writtenThrough(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ @variable, %other ]
  store i64 2, ptr %chosen
  ret void
}

; CHECK-LABEL: @readBeyondOne(
; CHECK: alloca
define void @readBeyondOne(i1 %c, i64 %x, ptr %to, ptr %p) {
entry:
  %a = alloca [16 x i8], align 8
  br i1 %c, label %some, label %other
some:
  store i64 %x, ptr %a
  br label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %some ], [ @none, %other ]
  call void @stop()
  %far = getelementptr i8, ptr %chosen, i64 16
  %v = load i64, ptr %far
  ret void
}

; CHECK-LABEL: @deadButNotRead(
; CHECK: alloca
define i64 @deadButNotRead(i1 %c) {
entry:
  %a = alloca i64
  br i1 %c, label %other, label %join
other:
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %join
join:
  %chosen = phi ptr [ %a, %other ], [ @none, %entry ]
  call void @stop()
  %v = load i64, ptr %chosen
  ret i64 %v
}

; The copy for the next round would overwrite what is read after the loop.
; CHECK-LABEL: @roundALoop(
; CHECK: alloca
define i64 @roundALoop(i1 %c) {
entry:
  %a = alloca i64
  store i64 5, ptr %a
  br label %loop
loop:
  %chosen = phi ptr [ %a, %entry ], [ @none, %loop ]
  br i1 %c, label %loop, label %done
done:
  %v = load i64, ptr %chosen
  ret i64 %v
}

; CHECK-LABEL: @oneChoiceForBoth(
; CHECK: %[[C:.*]] = freeze i1 %c
; CHECK-COUNT-2: select i1 %[[C]],
define i32 @oneChoiceForBoth(i1 %c) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  store [2 x i32] [i32 1, i32 1], ptr %a
  store [2 x i32] [i32 2, i32 2], ptr %b
  %chosen = select i1 %c, ptr %a, ptr %b
  %second = getelementptr i8, ptr %chosen, i64 4
  %x = load i32, ptr %chosen
  %y = load i32, ptr %second
  %zero = sub i32 %x, %y
  ret i32 %zero
}

; The last copy now reads the frame on every path.
; CHECK-LABEL: @tailCopy(
; CHECK-COUNT-2: alloca
; CHECK: {{^}}  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %chosen
define void @tailCopy(i1 %c, ptr %from, ptr %to) {
entry:
  %a = alloca [16 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %from, i64 16, i1 false)
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %a, %entry ], [ @none, %other ]
  tail call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %chosen, i64 16, i1 false)
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
!3 = !{i64 0, i64 4, !2, i64 4, i64 4, !2}
