; Where an operation must take a subnormal for zero, no operation is the identity.
; RUN: miniopt -instcombine %s | %valid | %keeps %s
declare void @use(float, float, double)

define void @flushing(float %x, bfloat %y) "denormal-fp-math"="preserve-sign" {
  %keptProduct = fmul float %x, 1.0
  %keptWide = fpext float %x to double
  %keptBack = fptrunc double %keptWide to float
  %keptStep = fpext bfloat %y to float
  %twice = fpext float %keptStep to double
  call void @use(float %keptProduct, float %keptBack, double %twice)
  ret void
}

define void @exact(float %x, bfloat %y) {
  %goneProduct = fmul float %x, 1.0
  %goneWide = fpext float %x to double
  %goneBack = fptrunc double %goneWide to float
  %goneStep = fpext bfloat %y to float
  %twice = fpext float %goneStep to double
  call void @use(float %goneProduct, float %goneBack, double %twice)
  ret void
}

define float @flushingToPlusZero(float %x, float %y) "denormal-fp-math"="positive-zero" {
  %keptNegation = fneg float %y
  %sum = fadd float %x, %keptNegation
  ret float %sum
}
