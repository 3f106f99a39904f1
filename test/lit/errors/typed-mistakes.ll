; What LLVM 14 refuses in a call or after a getelementptr gets a warning, and only in typed IR.
; RUN: miniopt %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
; RUN: %valid14 < %t | grep 'bitcast .* @one'
; RUN: miniopt -w %s 2>&1 | cmp - %t
; RUN: echo 'declare void @opaque(ptr)' | cat %s - | miniopt -disable-output 2>&1 | count 0
; RUN: %status 1 miniopt --strict %s | grep "error: '@one' takes (i32), but argument 1"
; RUN: miniopt --strict --llvm-version=22 %s | %valid

@cube = global [2 x [2 x [2 x i32]]] zeroinitializer
declare i32 @one(i32)
declare void @list(i32*)
declare i32 @print(i8*, ...)

define void @calls(i32* %p, [4 x i32]* %array) {
  call i32 @one()
; CHECK: [[@LINE-1]]:12: warning: '@one' takes (i32), but this call passes 0 arguments
  call i32 @one(i32* %p)
; CHECK: warning: '@one' takes (i32), but argument 1 of this call is 'i32*'
; CHECK: hint: {{.*}} load it first
  call void @list([4 x i32]* %array)
; CHECK: warning: '@list' takes (i32*), but argument 1 of this call is '[4 x i32]*'
; CHECK: hint: to pass an array
  call void @one(i32 1)
; CHECK: warning: '@one' returns 'i32', but this call expects 'void'
  call i32 @print()
; CHECK: warning: '@print' takes (i8*, ...), but this call passes 0 arguments

  ; These say what they mean.
  call i32 @print(i8* null, i32 1)
  call void bitcast (i32 (i32)* @one to void ()*)()
  call void @list(i32* %array)
  ret void
}

define void @indexing({ i32, i8 }* %pair) {
  %plane = getelementptr [2 x [2 x [2 x i32]]], [2 x [2 x [2 x i32]]]* @cube, i32 0, i32 1
  store i32 1, i32* %plane
; CHECK: [[@LINE-1]]:21: warning: '%plane' points to a whole row, '[2 x [2 x i32]]', {{.*}} 'i32': 2 indices are missing
; CHECK: hint: each index after the first
  store i32 1, [2 x [2 x i32]]* %plane
; CHECK: [[@LINE-1]]:33: warning: '%plane' {{.*}} 2 indices are missing
  load [2 x i32], [2 x [2 x i32]]* %plane
; CHECK: warning: '%plane' {{.*}} an index is missing
  getelementptr i32, [2 x [2 x i32]]* %plane, i32 1
; CHECK: warning: '%plane' {{.*}} 2 indices are missing
  %first = getelementptr { i32, i8 }, { i32, i8 }* %pair, i32 0, i32 0
  load { i32, i8 }, { i32, i8 }* %first
; CHECK: warning: '%first' points to 'i32', but is used as a pointer to '{ i32, i8 }'
; CHECK: hint: the getelementptr has too many indices
  call void @list(i32* getelementptr ([2 x [2 x [2 x i32]]], [2 x [2 x [2 x i32]]]* @cube, i32 0, i32 1, i32 1))
; CHECK: warning: this address points to a whole row, '[2 x i32]', {{.*}} an index is missing
  ret void
}
