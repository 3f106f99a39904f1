; RUN: miniopt -jump-threading %s | %valid | FileCheck %s
declare void @a()
declare void @once() noduplicate

; CHECK-LABEL: @threads
; CHECK: call void @a()
; CHECK-NEXT: br label %yes
define i32 @threads(i1 %c, i1 %d) {
entry:
  br i1 %c, label %known, label %test
known:
  call void @a()
  br label %test
test:
  %p = phi i1 [ true, %known ], [ %d, %entry ]
  br i1 %p, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @notCopied
; CHECK: phi i1
; CHECK-LABEL: @loopHeader
; CHECK: phi i1
define i32 @notCopied(i1 %c, i1 %d) {
entry:
  br i1 %c, label %known, label %test
known:
  br label %test
test:
  %p = phi i1 [ true, %known ], [ %d, %entry ]
  call void @once()
  br i1 %p, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
define void @loopHeader(i1 %d) {
entry:
  br label %header
header:
  %p = phi i1 [ true, %entry ], [ %d, %body ]
  br i1 %p, label %body, label %end
body:
  br label %header
end:
  ret void
}
