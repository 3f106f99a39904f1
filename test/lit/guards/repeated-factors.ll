; RUN: miniopt -indvars %s | %valid | FileCheck %s
; RUN: miniopt --subset=lab -indvars %s | %valid | FileCheck %s --check-prefix=LAB
; RUN: miniopt --llvm-version=9 -loop-unroll %s | FileCheck %s --check-prefix=OLD --implicit-check-not=freeze
; Multiplied out, a formula uses a value more often than the loop did. All those uses must see the same number.

; With -3 and undef the loop gives 0, where `-3 * undef + 3 * undef` could be anything.
; CHECK-LABEL: @twice(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[K:%.*]] = freeze i32 %k
; CHECK-NEXT: mul i32 %a, [[K]]
; CHECK-NEXT: mul i32 3, [[K]]
; LAB-LABEL: @twice(
; LAB: ret i32 %product
define i32 @twice(i32 %a, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add i32 %a, %i
  %product = mul i32 %sum, %k
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}

; CHECK-LABEL: @defined(
; CHECK-NOT: freeze
; CHECK: ret i32 %{{[0-9]+}}
; LAB-LABEL: @defined(
; LAB: ret i32 %{{[0-9]+}}
define i32 @defined(i32 %a) {
entry:
  %k = select i1 true, i32 5, i32 6
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add i32 %a, %i
  %product = mul i32 %sum, %k
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}

; The round comes twice, and each of the values once.
; CHECK-LABEL: @once(
; CHECK-NOT: freeze
; CHECK: ret i32 %{{[0-9]+}}
; LAB-LABEL: @once(
; LAB: ret i32 %{{[0-9]+}}
define i32 @once(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add i32 %a, %b
  %product = mul i32 %sum, %i
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}

; The same goes for a count. If the reader does not know `freeze`, the loop stays as it is.
; CHECK-LABEL: @count(
; CHECK: freeze i32 %k
; OLD-LABEL: @count(
; OLD-NOT: loop.unrolled:
define i32 @count(i32 %a, i32 %b, i32 %k) {
entry:
  %sum = add i32 %a, %b
  %bound = mul i32 %sum, %k
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %i, %bound
  br i1 %more, label %loop, label %end
end:
  ret i32 %i
}
