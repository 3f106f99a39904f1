; clang writes this layout for amdgcn.
; RUN: miniopt --strict %s | %valid | grep p7:160:256:256:32
target datalayout = "e-p7:160:256:256:32"
