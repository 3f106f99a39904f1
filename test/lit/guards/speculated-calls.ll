; RUN: miniopt -licm %s | %valid | FileCheck %s
; A call that now runs on more paths loses its promises, but must still pass its values as the callee expects.
declare signext i8 @pure(i8 signext inreg, i8 noext, i32 alignstack(8)) speculatable memory(none) nounwind willreturn
declare ptr @llvm.preserve.array.access.index.p0.p0(ptr, i32, i32) speculatable memory(none) nounwind willreturn
declare void @use(i8, ptr)

; CHECK-LABEL: entry:
; CHECK-NEXT: %r = call signext i8 @pure(i8 signext inreg %x, i8 noext %x, i32 alignstack(8) 0)
; CHECK-NEXT: %q = call ptr @llvm.preserve.array.access.index.p0.p0(ptr elementtype(i32) %p, i32 0, i32 1)
define void @f(i8 %x, ptr %p, i1 %c, i1 %more) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %latch
then:
  %r = call noundef signext i8 @pure(i8 noundef signext inreg %x, i8 noext %x, i32 alignstack(8) 0)
  %q = call ptr @llvm.preserve.array.access.index.p0.p0(ptr noundef elementtype(i32) %p, i32 0, i32 1)
  call void @use(i8 %r, ptr %q)
  br label %latch
latch:
  br i1 %more, label %loop, label %end
end:
  ret void
}
