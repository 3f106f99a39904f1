; A GPU's shared variable gets its address from the kernel that names it, so no table can hold that address.
; RUN: miniopt -simplifycfg %s | %valid | FileCheck %s
@first = internal addrspace(3) global i32 undef
@second = internal addrspace(3) global i32 undef

; CHECK-NOT: @switch.table
; CHECK-LABEL: define {{.*}}@namesSharedVariables(
; CHECK: switch i32
define ptr addrspace(3) @namesSharedVariables(i32 %which) {
entry:
  switch i32 %which, label %other [ i32 0, label %zero
                                    i32 1, label %one
                                    i32 2, label %end ]
zero:
  br label %end
one:
  br label %end
other:
  ret ptr addrspace(3) null
end:
  %result = phi ptr addrspace(3) [ @first, %zero ], [ @second, %one ], [ null, %entry ]
  ret ptr addrspace(3) %result
}
