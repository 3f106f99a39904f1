; 'splat' came with LLVM 18.
; RUN: miniopt -instcombine %s | %valid14 | %valid | miniopt --strict | FileCheck %s
; CHECK: ret <vscale x 4 x i1> shufflevector ({{.*}} insertelement ({{.*}}, i1 true, i32 0), {{.*}} zeroinitializer)
define <vscale x 4 x i1> @f(<vscale x 4 x i32> %x) {
  %c = icmp eq <vscale x 4 x i32> %x, %x
  ret <vscale x 4 x i1> %c
}
