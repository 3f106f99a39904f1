; A parameter that neither miniopt nor opt knows is ignored, with a warning that gives the nearest name.
; RUN: miniopt -passes='inline<treshold=0>,fixpoint(gvn<no-lod-pre>),reassociate<fast>,dce<x>' %s 2>&1 | FileCheck %s
; CHECK: warning: 'inline' has no parameter 'treshold=0', which is ignored
; CHECK: did you mean 'threshold='?
; CHECK: warning: 'gvn' has no parameter 'no-lod-pre'
; CHECK: did you mean 'no-load-pre'?
; CHECK: warning: 'reassociate' has no parameter 'fast'
; CHECK: it takes: only-if-better
; CHECK: warning: 'dce' has no parameter 'x'
; CHECK: define void @f()

; RUN: miniopt -w -passes='inline<treshold=0>' %s -disable-output 2>&1 | count 0
; RUN: miniopt -O1 -O2 -O3 -Os -passes='inline<threshold=0;only-mandatory>' %s -disable-output 2>&1 | count 0

; Every parameter that opt lists for a pass of the same name is known.
; RUN: miniopt -print-passes | awk '{ print "^" $1 "<" }' > %t.names
; RUN: for opt in opt-14 opt; do $opt --print-passes | tr -d ' ' | grep -f %t.names | grep -v '^print' | sed 's/=N/=1/g'; done > %t.passes
; RUN: grep simplifycfg %t.passes
; RUN: miniopt -passes="$(paste -sd, %t.passes)" %s -disable-output 2>&1 | not grep 'has no parameter'
define void @f() {
  ret void
}

; RUN: miniopt '-passes=loop-unroll<count=many>' %s -disable-output 2>&1 | grep "ignores 'count=many', which needs a number"
