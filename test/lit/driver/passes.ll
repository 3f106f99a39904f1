; Every spelling of a pipeline gives the same result.
; RUN: miniopt -mem2reg -constprop %s -o %t
; RUN: FileCheck %s < %t
; RUN: miniopt --mem2reg --constprop -S < %s | diff - %t
; RUN: miniopt - -passes=mem2reg,constprop -o - < %s | diff - %t
; RUN: miniopt -p mem2reg -p=constprop %s -enable-new-pm=0 -j2 | diff - %t
; RUN: miniopt -passes='loop(mem2reg), module(cgscc(loop-mssa(function(constprop))))' %s -j 3 | diff - %t
; RUN: miniopt -passes='fixpoint(constprop,mem2reg)' -verify-each -verify %s | diff - %t
; RUN: miniopt -lab %s | diff - %t
; CHECK: define i32 @f() {
; CHECK-NEXT: ret i32 5

; Order matters.
; RUN: miniopt -constprop -mem2reg %s | FileCheck %s --check-prefix=LATE
; RUN: miniopt -mem2reg -constprop -opt-bisect-limit=1 %s 2>&1 | FileCheck %s --check-prefixes=STEPS,LATE
; STEPS: BISECT: running pass (1) mem2reg on @f
; STEPS: BISECT: NOT running pass (2) constprop on @f
; LATE: add i32 2, 3

; RUN: miniopt -mem2reg -constprop -disable-output -print-before-all -print-after=mem2reg %s 2>&1 | FileCheck %s --check-prefix=DUMP
; DUMP: IR Dump Before mem2reg on @f
; DUMP: alloca
; DUMP: IR Dump After mem2reg on @f
; DUMP: %3 = add i32 2, 3
; DUMP: IR Dump Before constprop on @f
; DUMP-NOT: IR Dump
; RUN: miniopt -lab -print-after-all %s 2>%t.dumps | diff - %t
; RUN: grep -c 'IR Dump After' %t.dumps | grep -x 5
; RUN: miniopt -disable-output %s | count 0

; RUN: miniopt -lab -disable-output -stats -time-passes %s 2>&1 | FileCheck %s --check-prefix=TABLES
; TABLES: mem2reg 1 allocas promoted
; TABLES: pass (all threads) ms share runs changed
; TABLES: parse and verify
; RUN: miniopt -lab -disable-output -stats=json %s 2>&1 | python3 -m json.tool | grep '"what": "allocas promoted"'
; RUN: miniopt -lab -disable-output -time-passes=json %s 2>&1 | python3 -m json.tool | grep '"pass": "dce"'

define i32 @f() {
  %1 = alloca i32
  store i32 2, ptr %1
  %2 = load i32, ptr %1
  %3 = add i32 %2, 3
  ret i32 %3
}
