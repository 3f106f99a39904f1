; DEFINE: %{check} = | %valid | FileCheck %s --implicit-check-not='alloca i1' --implicit-check-not=zext --implicit-check-not=select
; RUN: miniopt --subset=lab -reg2mem --check --prove %s 2> %t %{check} --check-prefixes=CHECK,LAB
; RUN: FileCheck %s --check-prefix=WARNED < %t
; RUN: miniopt --subset=lab+zext -reg2mem --check --prove %s %{check} --check-prefixes=CHECK,ZEXT --implicit-check-not=phi
; RUN: miniopt --subset=lab+select -reg2mem --check --prove %s %{check} --check-prefixes=CHECK,SELECT --implicit-check-not=phi
; RUN: miniopt -reg2mem %s | grep 'alloca i1'

; CHECK-LABEL: @compare(
; CHECK: next:
; CHECK-NEXT: %c.again = icmp slt i32 %a, 0
define i32 @compare(i32 %a) {
entry:
  %c = icmp slt i32 %a, 0
  br label %next
next:
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @shortCircuit(
; LAB: br i1 %d,
; LAB-NOT: phi
; ZEXT: zext i1 %d to i32
; SELECT: select i1 %d, i32 1, i32 0
; CHECK: %both = icmp ne i32
define i32 @shortCircuit(i32 %a, i32 %b) {
entry:
  %c = icmp slt i32 %a, 0
  br i1 %c, label %second, label %join
second:
  %d = icmp slt i32 %b, 0
  br label %join
join:
  %both = phi i1 [ false, %entry ], [ %d, %second ]
  br i1 %both, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; A branch would make undefined behaviour of a poison that is only returned.
; WARNED: warning: reg2mem leaves an i1 in a register, since --subset lacks +zext
; CHECK-LABEL: @mayBePoison(
; LAB: ret i1 %c{{$}}
; ZEXT: zext i1 %c to i32
; SELECT: select i1 %c, i32 1, i32 0
define i1 @mayBePoison(i1 %a, i1 %b) {
entry:
  %c = and i1 %a, %b
  br label %next
next:
  ret i1 %c
}
