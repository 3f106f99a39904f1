; A call may not run early with what may be poison, if its callee is declared to refuse that.
; RUN: miniopt -licm %s | %valid | FileCheck %s
declare i32 @abs(i32 noundef)
declare noundef i32 @definite(i32) memory(none) nounwind willreturn speculatable
declare i32 @lenient(i32) memory(none) nounwind willreturn speculatable
declare i1 @test(i32)

; CHECK-LABEL: define {{.*}}@parameter(
; CHECK: then:
; CHECK-NEXT: @abs(
define i32 @parameter(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %loop
then:
  %a = call i32 @abs(i32 %x)
  %again = call i1 @test(i32 %a)
  br i1 %again, label %loop, label %end
end:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@result(
; CHECK: then:
; CHECK-NEXT: @definite(
define i32 @result(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %loop
then:
  %a = call i32 @definite(i32 %x)
  %again = call i1 @test(i32 %a)
  br i1 %again, label %loop, label %end
end:
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@neither(
; CHECK: entry:
; CHECK-NEXT: @lenient(
define i32 @neither(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %loop
then:
  %a = call i32 @lenient(i32 %x)
  %again = call i1 @test(i32 %a)
  br i1 %again, label %loop, label %end
end:
  ret i32 0
}
