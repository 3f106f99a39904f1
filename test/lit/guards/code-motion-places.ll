; RUN: miniopt -gcm %s | %valid | FileCheck %s --check-prefix=GCM
; RUN: miniopt -pre %s | %valid | FileCheck %s --check-prefix=PRE
declare void @use(...)
declare i32 @llvm.umin.i32(i32, i32)

; GCM-LABEL: @hoistedLosesItsMetadata(
; GCM: fdiv float %x, %y{{$}}
; GCM: loop:
define void @hoistedLosesItsMetadata(float %x, float %y, i1 %more) {
  br label %loop
loop:
  %quotient = fdiv float %x, %y, !fpmath !{float 2.5}
  call void (...) @use(float %quotient)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; GCM-LABEL: @hoistedToThePhiThatUsesIt(
; GCM: %i = phi
; GCM-NEXT: %next = add
define void @hoistedToThePhiThatUsesIt(i1 %more) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  %next = add i32 %i, 1
  call void (...) @use(i32 %next)
  br i1 %more, label %inner, label %latch
latch:
  br label %outer
}

; GCM-LABEL: @sunkBeforeItsFirstUser(
; GCM: then:
; GCM-NEXT: %shared = mul
define void @sunkBeforeItsFirstUser(i32 %x, i1 %c) {
  %shared = mul i32 %x, %x
  %early = add i32 %shared, 1
  %late = add i32 %shared, 2
  br i1 %c, label %then, label %done
then:
  call void (...) @use(i32 %late)
  call void (...) @use(i32 %early)
  call void (...) @use(i32 %shared)
  br label %done
done:
  ret void
}

; PRE-LABEL: @pureMovesPastACall(
; PRE: .pre = mul
; PRE: call void
define i32 @pureMovesPastACall(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %left, label %right
left:
  %first = mul i32 %a, %b
  br label %join
right:
  br label %join
join:
  call void (...) @use()
  br label %next
next:
  %second = mul i32 %a, %b
  ret i32 %second
}

; Since one edge has no room for a copy, the other is not split either.
; PRE-LABEL: @edgeCannotBeSplit(
; PRE-NOT: .edge
; PRE: %second = mul
define i32 @edgeCannotBeSplit(i1 %c, ptr %target, i32 %a, i32 %b) {
  br i1 %c, label %jump, label %join
jump:
  indirectbr ptr %target, [ label %left, label %join ]
left:
  %first = mul i32 %a, %b
  br label %join
join:
  %second = mul i32 %a, %b
  ret i32 %second
}

; A store through %p does not change %p, and calls stay where they are.
; PRE-LABEL: @addressAndCall(
; PRE-NOT: .pre = call
; PRE: .pre = getelementptr
; PRE-NOT: .pre = call
; PRE: ret void
define void @addressAndCall(i1 %c, ptr %p, i32 %a) {
  br i1 %c, label %left, label %right
left:
  %field = getelementptr i8, ptr %p, i64 4
  %least = call i32 @llvm.umin.i32(i32 %a, i32 7)
  store i32 %least, ptr %p
  br label %join
right:
  br label %join
join:
  %field.again = getelementptr i8, ptr %p, i64 4
  %least.again = call i32 @llvm.umin.i32(i32 %a, i32 7)
  store i32 %least.again, ptr %field.again
  ret void
}
