; -w silences the warnings of the reader, of passes and of options, and no error.
; RUN: miniopt -internalize -filter-print-funcs=nothing -disable-output %s 2>&1 | grep warning: | count 3
; RUN: miniopt -w -internalize -filter-print-funcs=nothing -disable-output %s 2>&1 | count 0
; RUN: %status 1 miniopt -w --strict %s | grep error:
@inexact = global float 0.1
