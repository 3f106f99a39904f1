; A sanitizer reports crashes in its own way.
; REQUIRES: unsanitized

; A crash names its pass, once, on whichever threads it happens.
; RUN: %status 3 miniopt-faulty -crash %s | grep -x 'miniopt: internal error: crashed in crash on @f'
; RUN: %status 3 miniopt-faulty -crash-helper %s | grep -x 'miniopt: internal error: crashed in crash-helper on the module'
; RUN: for jobs in 1 2; do \
; RUN:   %status 3 prlimit --stack=1000000 miniopt-faulty -j$jobs -overflow-stack %s | FileCheck %s --match-full-lines --implicit-check-not='{{.+}}' || exit 1; \
; RUN: done
; CHECK: miniopt: internal error: crashed in overflow-stack on @{{f|g}}

; Outside the passes it names the activity. Opening the pipe waits until miniopt has begun to read.
; RUN: rm -f %t && mkfifo %t
; RUN: %status 3 sh -c 'miniopt %t & exec 3> %t; kill -SEGV $!; wait $!' | grep 'crashed while reading the input'

define void @f() {
  ret void
}

define void @g() {
  ret void
}
