; A constant of LLVM 14 may divide by zero. It becomes an instruction where it stood, before any pass sees it.
; RUN: miniopt -S -passes=dce %s | %valid14 | FileCheck %s
; RUN: miniopt -S -passes=instcombine,sccp %s | %valid14 | FileCheck %s --check-prefix=INITIALIZER
; RUN: miniopt -S --whole-program -passes=globalopt %s | %valid14 | FileCheck %s --check-prefix=LOCAL
; RUN: sed '/^@quot/s/sdiv.*/0/; /^@only/s/sdiv.*/0/; s/catch .*/cleanup/' %s | miniopt -S --pointers=opaque - \
; RUN:   | %valid | FileCheck %s --check-prefix=OPAQUE
; RUN: miniopt -S %s | FileCheck %s --check-prefix=UNTOUCHED
; UNTOUCHED-NOT: = sdiv

@weak = extern_weak global i8
@quotient = constant i32 sdiv (i32 7, i32 ptrtoint (i8* @weak to i32))
@onlyInMain = internal global i32 sdiv (i32 7, i32 ptrtoint (i8* @weak to i32))

declare void @mayThrow()
declare i32 @personality(...)

; CHECK-LABEL: @nested(
; CHECK-NEXT: [[Q:%.*]] = udiv i64 7, ptrtoint
; CHECK-NEXT: [[T:%.*]] = trunc i64 [[Q]] to i32
; CHECK-NEXT: %sum = add i32 %x, [[T]]
define i32 @nested(i32 %x) {
  %sum = add i32 %x, trunc (i64 udiv (i64 7, i64 ptrtoint (i8* @weak to i64)) to i32)
  ret i32 %sum
}

; CHECK-LABEL: @onItsEdge(
; CHECK-NEXT: entry:
; CHECK-NEXT: br i1 %c, label %other, label %entry.edge
; CHECK: entry.edge:
; CHECK-NEXT: sdiv i32 7
define i32 @onItsEdge(i1 %c) {
entry:
  br i1 %c, label %other, label %end
other:
  br label %end
end:
  %r = phi i32 [ 0, %other ], [ sdiv (i32 7, i32 ptrtoint (i8* @weak to i32)), %entry ]
  ret i32 %r
}

; CHECK-LABEL: @edgeThatCannotBeSplit(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[D:%.*]] = freeze i32 ptrtoint (i8* @weak to i32)
; CHECK-NEXT: [[ZERO:%.*]] = icmp eq i32 [[D]], 0
; CHECK-NEXT: [[MINUS:%.*]] = icmp eq i32 [[D]], -1
; CHECK-NEXT: [[N:%.*]] = select i1 [[MINUS]], i32 -7, i32 7
; CHECK-NEXT: [[BAD:%.*]] = or i1 [[ZERO]], [[MINUS]]
; CHECK-NEXT: [[SAFE:%.*]] = select i1 [[BAD]], i32 1, i32 [[D]]
; CHECK-NEXT: [[Q:%.*]] = sdiv i32 [[N]], [[SAFE]]
; CHECK: %r = phi i32 [ [[Q]], %entry ], [ 5, %second ]
; OPAQUE-LABEL: @edgeThatCannotBeSplit(
; OPAQUE: [[SAFE:%.*]] = select i1 {{.*}}, i32 1,
; OPAQUE-NEXT: sdiv i32 {{.*}}, [[SAFE]]
define i32 @edgeThatCannotBeSplit() personality i32 (...)* @personality {
entry:
  invoke void @mayThrow() to label %second unwind label %handler
second:
  invoke void @mayThrow() to label %end unwind label %handler
end:
  ret i32 0
handler:
  %r = phi i32 [ sdiv (i32 7, i32 ptrtoint (i8* @weak to i32)), %entry ], [ 5, %second ]
  %pad = landingpad { i8*, i32 } catch i8* inttoptr (i64 udiv (i64 7, i64 ptrtoint (i8* @weak to i64)) to i8*)
  ret i32 %r
}

; INITIALIZER-LABEL: @readsConstant(
; INITIALIZER-NEXT: load i32, i32* @quotient
define i32 @readsConstant() {
  %r = load i32, i32* @quotient
  ret i32 %r
}

; LOCAL-LABEL: @main(
; LOCAL-NEXT: load i32, i32* @onlyInMain
define i32 @main() norecurse {
  %r = load i32, i32* @onlyInMain
  store i32 1, i32* @onlyInMain
  ret i32 %r
}
