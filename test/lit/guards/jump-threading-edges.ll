; RUN: miniopt -passes='jump-threading<threshold=0>' %s | %valid | FileCheck %s
; RUN: miniopt -jump-threading --stats -disable-output %s 2>&1 | grep -E '\<2\>.*edges threaded|edges threaded.*\<2\>'
@g = global i32 0
declare void @use(...)

; Neither the condition nor a bitcast adds to the size of the copy.
; CHECK-LABEL: @free(
; CHECK-NOT: [ 1, %
; CHECK: ret void
define void @free(i1 %c, i32 %x) {
entry:
  br i1 %c, label %known, label %join
known:
  call void (...) @use()
  br label %join
join:
  %value = phi i32 [ 1, %known ], [ %x, %entry ]
  %bits = bitcast i32 %x to float
  %test = icmp eq i32 %value, 1
  br i1 %test, label %yes, label %no
yes:
  call void (...) @use(float %bits)
  br label %no
no:
  ret void
}

; CHECK-LABEL: @noNumber(
; CHECK: br i1 %test
define void @noNumber(i1 %c, i1 %x) {
entry:
  br i1 %c, label %constant, label %join
constant:
  call void (...) @use()
  br label %join
join:
  %test = phi i1 [ ptrtoint (ptr @g to i1), %constant ], [ %x, %entry ]
  br i1 %test, label %yes, label %no
yes:
  call void (...) @use()
  br label %no
no:
  ret void
}

; CHECK-LABEL: @twoEdgesFromOneBlock(
; CHECK-NOT: [ true, %entry ]
; CHECK: ret i32
define i32 @twoEdgesFromOneBlock(i32 %x, i1 %c) {
entry:
  switch i32 %x, label %other [ i32 1, label %join i32 5, label %join ]
other:
  call void (...) @use()
  br label %join
join:
  %test = phi i1 [ true, %entry ], [ true, %entry ], [ %c, %other ]
  %value = phi i32 [ 3, %entry ], [ 3, %entry ], [ %x, %other ]
  br i1 %test, label %yes, label %no
yes:
  call void (...) @use(i32 %value)
  br label %no
no:
  ret i32 %value
}
