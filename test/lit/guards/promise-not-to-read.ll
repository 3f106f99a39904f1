; A function that promises to read no variable must not be made to load one that it would not have.
; RUN: miniopt -simplifycfg %s | %valid14 | FileCheck %s
@variable = global i32 0
@table = constant i32 1

; CHECK-LABEL: @onlyWrites(
; CHECK: phi i32
define i32 @onlyWrites(i1 %c) writeonly {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* @variable
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @onlyArguments(
; CHECK: phi i32
define i32 @onlyArguments(i1 %c) argmemonly {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* @variable
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @reads(
; CHECK: select i1
define i32 @reads(i1 %c) readonly {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* @variable
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @readsConstant(
; CHECK: select i1
define i32 @readsConstant(i1 %c) writeonly {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* @table
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @readsSlot(
; CHECK: select i1
define i32 @readsSlot(i1 %c) writeonly {
entry:
  %slot = alloca i32
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* %slot
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @writeOnlyCopy(
; CHECK: phi i32
define i32 @writeOnlyCopy(i1 %c, i32* byval(i32) align 4 writeonly %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* %p
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @untouchedCopy(
; CHECK: phi i32
define i32 @untouchedCopy(i1 %c, i32* byval(i32) align 4 readnone %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* %p
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @readableCopy(
; CHECK: select i1
define i32 @readableCopy(i1 %c, i32* byval(i32) align 4 %p) {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i32, i32* %p
  br label %done
done:
  %result = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %result
}
