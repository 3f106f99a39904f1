; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:

@short = global [2 x i32] [i32 1]
; CHECK: [[@LINE-1]]:27: error: '[2 x i32]' needs 2 values, but this has 1
@text = constant [2 x i8] c"hi\00"
; CHECK: [[@LINE-1]]:27: error: this string has type '[3 x i8]', not '[2 x i8]'
@bits = global float 0x40490FDB
; CHECK: [[@LINE-1]]:22: error: 0x40490FDB is not a value that 'float' can hold
; CHECK: hint: {{.*}}0x400921FB60000000

define void @parsed([4 x i32]* %array, float %f) {
  %x = alloca i32
  %y = add i32 %x, 1
; CHECK: [[@LINE-1]]:16: error: '%x' has type 'i32*', but is used as 'i32'
; CHECK: [[@LINE-3]]:3: note: '%x' is defined here
; CHECK: hint: {{.*}}'load i32, i32* %x'
  store i32 5.555, i32* %x
; CHECK: [[@LINE-1]]:13: error: 5.555 is a floating-point constant, but the type here is 'i32'
  %p = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 1, i32 2
; CHECK: [[@LINE-1]]:70: error: too many indices for getelementptr: the ones before this reach 'i32'
  %g = add float %f, %f
; CHECK: [[@LINE-1]]:18: error: 'add' works on integers, not on 'float'
; CHECK: hint: for floats, use 'fadd'
  %h = fadd float %f, 1
; CHECK: [[@LINE-1]]:23: error: a 'float' constant needs a decimal point
  %w = zext i32 1 to i8
; CHECK: [[@LINE-1]]:17: error: 'zext' cannot turn 'i32' into 'i8'
; CHECK: hint: use 'trunc'
  %old = load i32* %x
; CHECK: [[@LINE-1]]:20: error: expected ',', found '%x'
; CHECK: hint: since LLVM 3.7
  %nothing = store i32 1, i32* %x
; CHECK: [[@LINE-1]]:3: error: '%nothing' names nothing
  %c = alloca int
; CHECK: [[@LINE-1]]:15: error: expected a type, found 'int'
; CHECK: hint: did you mean 'i32'?
  ret void
}

define void @verified(i32 %n) {
  store i32 1, i32 %n
; CHECK: [[@LINE-1]]:20: error: 'store' needs an address, and this is 'i32'
  call void (i32) @verified()
; CHECK: [[@LINE-1]]:3: error: this call has 0 arguments, but its type 'void (i32)' takes 1
  br i32 %n, label %a, label %b
; CHECK: [[@LINE-1]]:10: error: a branch needs an 'i1' condition, not 'i32'
a:
  switch i32 %n, label %b [ i32 1, label %b i32 1, label %a ]
; CHECK: [[@LINE-1]]:33: error: this switch has two cases for 1
b:
  ret i32 0
; CHECK: [[@LINE-1]]:3: error: this returns 'i32', but '@verified' is defined to return 'void'
}
