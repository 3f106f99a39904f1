; A pass that breaks the IR is named, whether or not -verify-each is on, and nothing is written.
; RUN: rm -f %t
; RUN: %status 3 miniopt-faulty -dce -break-dominance -instnamer %s -o %t | FileCheck %s
; RUN: %status 3 miniopt-faulty -break-dominance -verify-each %s -o %t | FileCheck %s
; RUN: %status 3 miniopt-faulty -break-dominance -verify %s -o %t | FileCheck %s
; RUN: not test -e %t
; CHECK: internal error: break-dominance on @f failed: the result is not valid IR

; RUN: %if unsanitized %{ %status 3 miniopt-faulty -crash %s | grep 'crashed in crash on @f' %}

define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 1
  ret i32 %b
}
