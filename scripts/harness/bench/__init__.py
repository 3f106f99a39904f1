"""Measures miniopt side by side with LLVM."""
