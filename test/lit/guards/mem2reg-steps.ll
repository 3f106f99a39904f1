; A store that never runs defines nothing.
; RUN: miniopt -passes='mem2reg<steps>' -disable-output %s 2>&1 | FileCheck %s
; CHECK: defined in: %entry{{$}}
define i32 @f() {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  br label %join
never:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}
