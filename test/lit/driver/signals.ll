; RUN: rm -rf %t && mkdir %t && cd %t && echo old > out.ll
; A shell's exit status does not tell death by a signal from an exit with 128 more than its number.
; DEFINE: %{ending} = python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))'

; A signal in the middle of writing leaves the old file and no other, and still ends the process.
; RUN: for signal in 1 2 15; do \
; RUN:   %{ending} env --default-signal miniopt-faulty "-signal-while-writing<number=$signal>" %s -o out.ll | grep -xe -$signal && \
; RUN:   ls -A | xargs | grep -x out.ll && grep -x old out.ll || exit 1; \
; RUN: done

; So does a crash.
; RUN: %if unsanitized %{ %status 3 miniopt-faulty '-signal-while-writing<number=11>' %s -o out.ll | grep 'crashed while printing the result' %}
; RUN: ls -A | xargs | grep -x out.ll

; An ignored signal stays ignored, so this run gets as far as its failed write.
; RUN: %status 1 env --ignore-signal=HUP miniopt-faulty '-signal-while-writing<number=1>' %s -o out.ll | grep 'cannot write'

define void @f() {
  ret void
}
