; Restoring the stack frees each slot that was made since it was saved, even in the entry block.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)

; CHECK-LABEL: @freed(
; CHECK: phi i32
define i32 @freed(i1 %c) {
entry:
  %top = call ptr @llvm.stacksave.p0()
  %slot = alloca i32
  call void @llvm.stackrestore.p0(ptr %top)
  br i1 %c, label %then, label %done
then:
  %x = load i32, ptr %slot
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @madeBefore(
; CHECK: select i1
define i32 @madeBefore(i1 %c) {
entry:
  %slot = alloca i32
  %top = call ptr @llvm.stacksave.p0()
  call void @llvm.stackrestore.p0(ptr %top)
  br i1 %c, label %then, label %done
then:
  %x = load i32, ptr %slot
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @madeLater(
; CHECK: phi i32
define i32 @madeLater(i1 %c, i1 %d) {
entry:
  %top = call ptr @llvm.stacksave.p0()
  br i1 %d, label %later, label %out
out:
  call void @llvm.stackrestore.p0(ptr %top)
  unreachable
later:
  %slot = alloca i32
  call void @llvm.stackrestore.p0(ptr %top)
  br i1 %c, label %then, label %done
then:
  %x = load i32, ptr %slot
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %later ]
  ret i32 %result
}
