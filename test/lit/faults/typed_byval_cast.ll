; The callee keeps its cast, since 'byval' must fit the argument.
; RUN: miniopt -instcombine %s | %valid14 | FileCheck %s
; CHECK: call void bitcast ({{.*}} @take to void (i32*)*)(i32* byval(i32) %p)
declare void @take(float* byval(float))
define void @f(i32* %p) {
  call void bitcast (void (float*)* @take to void (i32*)*)(i32* byval(i32) %p)
  ret void
}
