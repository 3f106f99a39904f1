; A layout's pointer flags are accepted, and make their address space non-integral.
; RUN: miniopt '-print<scalar-evolution>' --data-layout=p1:64:64 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=INTEGRAL
; RUN: miniopt '-print<scalar-evolution>' --data-layout=pu1:64:64 %s -o /dev/null 2>&1 | FileCheck %s
; RUN: miniopt '-print<scalar-evolution>' --data-layout=pe1:64:64 %s -o /dev/null 2>&1 | FileCheck %s
; RUN: miniopt '-print<scalar-evolution>' --data-layout=peu1:64:64 %s -o /dev/null 2>&1 | FileCheck %s
; INTEGRAL: from %loop when a counter
; CHECK: from %loop after an unknown number

; RUN: echo 'target datalayout = "pu1:64:64"' | miniopt | grep '"pu1:64:64"'
; RUN: echo 'target datalayout = "pe1:128:128:128:64"' | miniopt | grep '"pe1:128:128:128:64"'
; RUN: echo 'target datalayout = "pu0:64:64"' | %status 1 miniopt | grep 'layout is malformed'
; RUN: echo 'target datalayout = "pe:64:64"' | %status 1 miniopt | grep 'layout is malformed'
; RUN: echo 'target datalayout = "px1:64:64"' | %status 1 miniopt | grep 'layout is malformed'
; RUN: echo 'target datalayout = "pu"' | %status 1 miniopt | grep 'layout is malformed'

define void @walk(ptr addrspace(1) %start, ptr addrspace(1) %end) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i8, ptr addrspace(1) %p, i64 1
  %more = icmp ult ptr addrspace(1) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
