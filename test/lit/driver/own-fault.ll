; A pass that breaks the IR is named, whether or not -verify-each is on, and nothing is written.
; RUN: rm -f %t
; RUN: %status 3 miniopt-faulty -dce -break-dominance -instnamer %s -o %t | FileCheck %s
; RUN: %status 3 miniopt-faulty -break-dominance -verify-each %s -o %t | FileCheck %s
; RUN: %status 3 miniopt-faulty -break-dominance -verify %s -o %t | FileCheck %s
; So it is when a later pass trips over the result.
; RUN: %status 3 miniopt-faulty -break-dominance -check-dominance %s -o %t | FileCheck %s
; CHECK: internal error: break-dominance on @f failed: the result is not valid IR

; And when only the verification of the whole module finds the fault.
; RUN: for jobs in 1 4; do \
; RUN:   %status 3 miniopt-faulty -j$jobs -dce -globaldce -sroa -break-header -dce -adce %s -o %t | FileCheck %s --check-prefix=LATE || exit 1; \
; RUN: done
; RUN: %status 3 miniopt-faulty -break-header -pointers=typed < %s | FileCheck %s --check-prefix=LATE
; LATE: internal error: break-header on @victim leads to a failure while verifying the converted result: {{.*}}'appending'

; A step that was left out is not blamed.
; RUN: %status 3 miniopt-faulty -break-header -internalize -break-dominance -opt-bisect-limit=3 %s | FileCheck %s --check-prefix=LATE

; RUN: %status 3 miniopt-faulty -j4 -fail-check %s -o %t | grep "internal error: fail-check on @victim failed: the check '"
; RUN: %status 3 miniopt-faulty -j4 -throw %s -o %t | grep 'internal error: throw on @f failed: '
; RUN: not test -e %t

define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 1
  ret i32 %b
}

define void @victim() {
  ret void
}

define void @g() {
  ret void
}
