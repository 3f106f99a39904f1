; The callee costs about 60 of opt's units beyond the call.
; RUN: miniopt -inline %s | grep -c 'call i32' | grep -x 1
; RUN: miniopt -inline -inline-threshold=10 %s | grep -c 'call i32' | grep -x 2
; RUN: miniopt -O2 -inline-threshold=-10000 %s | grep -c 'call i32' | grep -x 2
; As in opt, it also overrides the level and `optsize`.
; RUN: miniopt -Oz -inline-threshold 225 %s | not grep 'call i32'
; RUN: miniopt -inline -inline-threshold=2147483647 %s | not grep 'call i32'
; No bonus makes a huge limit wrap.
; RUN: miniopt '-passes=inline<threshold=2000000000;ignore-optsize>' %s | not grep 'call i32'
; RUN: miniopt '-passes=inline<threshold=4294967295;ignore-optsize>' %s | not grep 'call i32'
; RUN: %status 2 miniopt -inline-threshold=many %s
define i32 @callee(i32 %x) {
  %s1 = mul i32 %x, %x
  %t1 = xor i32 %s1, %x
  %s2 = mul i32 %t1, %t1
  %t2 = xor i32 %s2, %x
  %s3 = mul i32 %t2, %t2
  %t3 = xor i32 %s3, %x
  %s4 = mul i32 %t3, %t3
  %t4 = xor i32 %s4, %x
  %s5 = mul i32 %t4, %t4
  %t5 = xor i32 %s5, %x
  %s6 = mul i32 %t5, %t5
  %t6 = xor i32 %s6, %x
  %s7 = mul i32 %t6, %t6
  %t7 = xor i32 %s7, %x
  %s8 = mul i32 %t7, %t7
  %t8 = xor i32 %s8, %x
  %s9 = mul i32 %t8, %t8
  %t9 = xor i32 %s9, %x
  ret i32 %t9
}

define i32 @caller(i32 %x) {
  %r = call i32 @callee(i32 %x)
  ret i32 %r
}

define i32 @small(i32 %x) optsize {
  %r = call i32 @callee(i32 %x)
  ret i32 %r
}
