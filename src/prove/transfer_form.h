// The forms that `llvm.memcpy`, `llvm.memmove` and `llvm.memset` have had.
#pragma once

#include "ir/function.h"

#include <optional>

namespace miniopt::prove {

struct TransferForm {
  /// Up to LLVM 6 it was an argument, for both pointers.
  uint64_t alignment = 1;
  bool isVolatile = false;
};

/// `stem` is the intrinsic's name without "llvm." and the types. Nothing for any other intrinsic.
std::optional<TransferForm> transferFormOf(const Instruction* call, std::string_view stem);

} // namespace miniopt::prove
