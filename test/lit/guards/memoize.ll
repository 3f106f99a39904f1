; RUN: miniopt -memoize %s | FileCheck %s --check-prefix=NONE
; RUN: miniopt --whole-program -passes=globalopt,memoize,memoize %s | %valid | FileCheck %s
; RUN: miniopt --whole-program -passes=globalopt,memoize %s | grep '^@.*memo' | wc -l | grep -x 2
; RUN: miniopt --whole-program -passes=globalopt,memoize --pass-remarks-missed=memoize -disable-output %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: miniopt --whole-program -passes=globalopt,memoize --subset=lab %s | FileCheck %s --check-prefix=NONE
; A function whose address is taken may run on a thread, or handle a signal.
; RUN: sed 's/^;HANDLER //' %s | miniopt --whole-program -passes=globalopt,memoize | FileCheck %s --check-prefix=NONE
; RUN: sed 's/^;SMALL //' %s | miniopt --whole-program -passes=globalopt,memoize | FileCheck %s --check-prefix=NONE
; NONE-NOT: memo.table
;SMALL target datalayout = "p:16:16"
;HANDLER @handler = internal global ptr @main

@g = internal global i32 0
declare ptr @llvm.frameaddress.p0(i32)

; CHECK: @pure.memo.table = internal global
; CHECK-NEXT: @reads.memo.table = internal global
; CHECK-NOT: memo.table =
; CHECK: define internal i32 @pure(i32 %n) [[PURE:#[0-9]+]]
define internal i32 @pure(i32 %n) memory(none) speculatable {
  %less = sub i32 %n, 1
  %a = call i32 @pure(i32 %less)
  %b = call i32 @pure(i32 %less)
  ret i32 %b
}

define internal i32 @reads(i32 %n) {
  %less = sub i32 %n, 1
  %x = load i32, ptr @g
  %a = call i32 @reads(i32 %less)
  %b = call i32 @reads(i32 %less)
  ret i32 %x
}

; All that lead to the table lose their promises. Only what reads memory needs its entries made stale.
; CHECK: define internal i32 @caller(i32 %n) {
; CHECK-NEXT: call i32 @pure.memo(i32 %n){{$}}
define internal i32 @caller(i32 %n) memory(none) {
  %x = call i32 @pure(i32 %n) memory(none)
  ret i32 %x
}

; CHECK: define internal i32 @outer(i32 %n) {
; CHECK-NEXT: call i32 @caller(i32 %n){{$}}
; CHECK: store i64
; CHECK-NEXT: call i32 @reads.memo(
define internal i32 @outer(i32 %n) memory(read) {
  %x = call i32 @caller(i32 %n) memory(none)
  %y = call i32 @reads(i32 %x)
  ret i32 %y
}

define i32 @main() {
  store i32 1, ptr @g
  %x = call i32 @outer(i32 3)
  ret i32 %x
}

; No path has two calls.
define internal i32 @chain(i32 %n, i1 %c) {
  br i1 %c, label %left, label %right
left:
  %a = call i32 @chain(i32 1, i1 %c)
  ret i32 %a
right:
  %b = call i32 @chain(i32 2, i1 %c)
  ret i32 %b
}

define internal i32 @small(i32 %n) optsize {
  %less = sub i32 %n, 1
  %a = call i32 @small(i32 %less)
  %b = call i32 @small(i32 %less)
  ret i32 %b
}

; WHY-DAG: @writes are not kept in a table: it does more
define internal i32 @writes(i32 %n) {
  %less = sub i32 %n, 1
  store i32 %n, ptr @g
  %a = call i32 @writes(i32 %less)
  %b = call i32 @writes(i32 %less)
  ret i32 %b
}

; WHY-DAG: @volatile are not kept in a table: it does more
define internal i32 @volatile(i32 %n) {
  %less = sub i32 %n, 1
  %x = load volatile i32, ptr @g
  %a = call i32 @volatile(i32 %less)
  %b = call i32 @volatile(i32 %less)
  ret i32 %b
}

; WHY-DAG: @atomic are not kept in a table: it does more
define internal i32 @atomic(i32 %n) {
  %less = sub i32 %n, 1
  %x = load atomic i32, ptr @g monotonic, align 4
  %a = call i32 @atomic(i32 %less)
  %b = call i32 @atomic(i32 %less)
  ret i32 %b
}

; WHY-DAG: @frame are not kept in a table: it does more
define internal i32 @frame(i32 %n) {
  %less = sub i32 %n, 1
  %x = call ptr @llvm.frameaddress.p0(i32 0)
  %a = call i32 @frame(i32 %less)
  %b = call i32 @frame(i32 %less)
  ret i32 %b
}

; WHY-DAG: @jumps are not kept in a table: it does more
define internal i32 @jumps(i32 %n) {
  %less = sub i32 %n, 1
  %a = call i32 @jumps(i32 %less)
  %b = musttail call i32 @jumps(i32 %less)
  ret i32 %b
}

; WHY-DAG: @bundled are not kept in a table: it does more
define internal i32 @bundled(i32 %n) {
  %less = sub i32 %n, 1
  %x = call i32 @bundled(i32 0) [ "unknown"() ]
  %a = call i32 @bundled(i32 %less)
  %b = call i32 @bundled(i32 %less)
  ret i32 %b
}

; WHY-DAG: @wide are not kept in a table: its result
define internal i128 @wide(i32 %n) {
  %less = sub i32 %n, 1
  %a = call i128 @wide(i32 %less)
  %b = call i128 @wide(i32 %less)
  ret i128 %b
}

; WHY-DAG: @walks are not kept in a table: a parameter
define internal i32 @walks(i32 %n, ptr %p) {
  %less = sub i32 %n, 1
  %a = call i32 @walks(i32 %less, ptr %p)
  %b = call i32 @walks(i32 %less, ptr null)
  ret i32 %b
}

; WHY-DAG: @poisons are not kept in a table: a parameter
define internal i32 @poisons(i32 %n, ptr %p) {
  %a = call i32 @poisons(i32 %n, ptr nonnull %p)
  %b = call i32 @poisons(i32 %n, ptr %p)
  ret i32 %b
}

; WHY-DAG: @copies are not kept in a table: a parameter
define internal i32 @copies(i32 %n, ptr noundef byval(i32) %p) {
  %less = sub i32 %n, 1
  %a = call i32 @copies(i32 %less, ptr noundef byval(i32) %p)
  %b = call i32 @copies(i32 %less, ptr noundef byval(i32) %p)
  ret i32 %b
}

; WHY-DAG: @variadic are not kept in a table: it has too many
define internal i32 @variadic(i32 %n, ...) {
  %less = sub i32 %n, 1
  %a = call i32 (i32, ...) @variadic(i32 %less)
  %b = call i32 (i32, ...) @variadic(i32 %less)
  ret i32 %b
}

; WHY-DAG: @seven are not kept in a table: it has too many
define internal i32 @seven(i32 %n, i8, i8, i8, i8, i8, i8) {
  %less = sub i32 %n, 1
  %a = call i32 @seven(i32 %less, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  %b = call i32 @seven(i32 %less, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  ret i32 %b
}

; WHY-DAG: @prefixed are not kept in a table: it cannot be copied
define internal i32 @prefixed(i32 %n) prefix i32 1 {
  %less = sub i32 %n, 1
  %a = call i32 @prefixed(i32 %less)
  %b = call i32 @prefixed(i32 %less)
  ret i32 %b
}

; WHY-DAG: @mutual are not kept in a table: it also calls itself
define internal i32 @mutual(i32 %n) {
  %less = sub i32 %n, 1
  %x = call i32 @partner(i32 %n)
  %a = call i32 @mutual(i32 %less)
  %b = call i32 @mutual(i32 %less)
  ret i32 %b
}

define internal i32 @partner(i32 %n) memory(none) {
  %x = call i32 @mutual(i32 %n)
  ret i32 %x
}

; The key and the body see the same value for an undef.
; CHECK: define internal i32 @pure.memo(i32 %n) {
; CHECK: [[KEY:%.*]] = freeze i32 %n
; CHECK: icmp ult i64 {{.*}}, 4096
; CHECK: tail call i32 @pure(i32 %n)
; CHECK: sub i32 [[KEY]], 1
; CHECK: call i32 @pure.memo(
; CHECK: store i32 [[KEY]],
; CHECK: attributes [[PURE]] = { memory(none) speculatable }
