; x = getint(); if (x < 0) x = 0; putint(x);
; CHECK: = phi i32
; CHECK-NOT: = phi
declare i32 @getint()
declare void @putint(i32)

define i32 @main() {
entry:
  %x = alloca i32
  %input = call i32 @getint()
  store i32 %input, ptr %x
  %tested = load i32, ptr %x
  %negative = icmp slt i32 %tested, 0
  br i1 %negative, label %clamp, label %done
clamp:
  store i32 0, ptr %x
  br label %done
done:
  %result = load i32, ptr %x
  call void @putint(i32 %result)
  ret i32 0
}
