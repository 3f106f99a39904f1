// The calls that copy or fill memory, with names for their arguments.
#pragma once

#include "analysis/plain_calls.h"

#include <optional>

namespace miniopt {

/// A plain call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset` that is not volatile.
struct Transfer {
  /// A larger size counts as unknown, so that a sum of a few sizes cannot overflow.
  static constexpr unsigned SizeBitsLimit = 60;

  Instruction* call;
  Builtin kind;
  std::optional<uint64_t> size;

  static std::optional<Transfer> of(Instruction* instruction) {
    const Builtin kind = plainBuiltinOf(instruction);
    if (!isMemoryTransfer(kind)) return std::nullopt;
    const bool isVolatile = !isZero(instruction->argument(3));
    if (isVolatile) return std::nullopt;
    const Integer* size = intValue(instruction->argument(2));
    if (!size || size->activeBits() >= SizeBitsLimit) return Transfer{instruction, kind, std::nullopt};
    return Transfer{instruction, kind, size->low64()};
  }

  bool isFill() const { return kind == Builtin::MemSetIntrinsic; }
  Value* destination() const { return call->argument(0); }
  /// For a fill, the byte.
  Value* source() const { return call->argument(1); }
  uint64_t alignment(unsigned argument) const {
    const Attribute* align = call->signature().parameters[argument].find(Attr::Align);
    return align ? align->number : 1;
  }
};

} // namespace miniopt
