; LLVM refuses a float that is not exact.
define float @tenth() {
  ret float 0.1
}
