; RUN: miniopt -loop-rotate %s | %valid | FileCheck %s
; Where %p is %q, the load reads the store of its own round. After rotation that is the round before.

; CHECK: body:
; CHECK: load i32, ptr %from, !llvm.mem.parallel_loop_access !{{[0-9]+}}, !llvm.access.group
; CHECK: store i32 7, ptr %to{{[.a-z0-9]*$}}
define void @header_stores(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 7, ptr %to, !llvm.mem.parallel_loop_access !0, !llvm.access.group !1
  %more = icmp slt i64 %i, %n
  br i1 %more, label %body, label %end
body:
  %from = getelementptr i32, ptr %q, i64 %i
  %value = load i32, ptr %from, !llvm.mem.parallel_loop_access !0, !llvm.access.group !1
  %next = add i64 %i, 1
  br label %loop, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !2}
!1 = distinct !{}
!2 = !{!"llvm.loop.parallel_accesses", !1}
