; The input has switches, but no unsigned compare.
; RUN: miniopt --subset=lab -simplifycfg %s | %valid | FileCheck %s
target triple = "x86_64-linux-gnu"
declare void @a()

; CHECK-LABEL: define {{.*}}@noTable(
; CHECK: switch i32 %x
define i32 @noTable(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]
case0:
  br label %end
case1:
  br label %end
case2:
  br label %end
other:
  br label %end
end:
  %v = phi i32 [ 7, %case0 ], [ 1, %case1 ], [ 9, %case2 ], [ 42, %other ]
  ret i32 %v
}

; CHECK-LABEL: define {{.*}}@noRangeTest(
; CHECK: switch i32 %x
define void @noRangeTest(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 3, label %in  i32 4, label %in ]
in:
  call void @a()
  ret void
out:
  ret void
}
