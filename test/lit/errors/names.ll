; RUN: %status 1 miniopt %s | FileCheck %s --implicit-check-not=error:

define i32 @twice(i32 %n) {
  %x = add i32 %n, 1
  %x = add i32 %x, 2
; CHECK: names.ll:[[@LINE-1]]:3: error: '%x' is assigned twice
; CHECK-NEXT: %x = add i32 %x, 2
; CHECK-NEXT: ^
; CHECK-NEXT: names.ll:[[@LINE-5]]:3: note: the first assignment is here
; CHECK: hint: {{.*}}'alloca'{{.*}}'phi'
  ret i32 %x
}

define i32 @entryBlock() {
  %0 = add i32 1, 2
; CHECK: [[@LINE-1]]:3: error: the number '%0' is already taken
; CHECK: note: the entry block has no label, so it takes '%0'
  %1 = add i32 %0, 2
  ret i32 %1
}

define i32 @callResult() {
  call i32 @entryBlock()
  %1 = add i32 1, 2
; CHECK: [[@LINE-1]]:3: error: the number '%1' is already taken
; CHECK: [[@LINE-3]]:3: note: this result has no name, so it takes '%1'
  ret i32 %1
}

define void @hiddenBlock() {
  ret void
  br label %1
1:
; CHECK: [[@LINE-1]]:1: error: the number '%1' is already taken
; CHECK: [[@LINE-4]]:3: note: this ends its block, so a hidden block starts after it and takes '%1'
  ret void
}

define i32 @misspelt(i32 %count) {
  %sum = ad i32 %count, 1
; CHECK: [[@LINE-1]]:10: error: unknown opcode 'ad'
; CHECK: hint: did you mean 'add'?
  %more = add i32 %sum, 1
  %less = sub i32 %cuont, 1
; CHECK: [[@LINE-1]]:19: error: '%cuont' is not defined in '@misspelt'
; CHECK: hint: did you mean '%count'?
  call void @hidenBlock()
; CHECK: [[@LINE-1]]:13: error: '@hidenBlock' is not defined
; CHECK: hint: did you mean '@hiddenBlock'?
  move i32 %copy, %count
; CHECK: [[@LINE-1]]:3: error: unknown opcode 'move'
; CHECK: hint: LLVM has no copy instruction
  br label %finsh
; CHECK: [[@LINE-1]]:12: error: the label '%finsh' is not defined
; CHECK: hint: did you mean '%finish'?
finish:
  ret i32 %copy
}

define void @twice() {
; CHECK: [[@LINE-1]]:13: error: '@twice' is defined twice
; CHECK: names.ll:3:12: note: the first definition is here
  ret void
}
