"""Builds and runs programs through miniopt and LLVM, for the checks and the benchmark alike."""
