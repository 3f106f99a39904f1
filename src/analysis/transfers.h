#pragma once

#include "analysis/plain_calls.h"

#include <optional>

namespace miniopt {

/// A plain call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset` that is not volatile.
struct Transfer {
  Instruction* call;
  Builtin kind;
  std::optional<uint64_t> size;

  static std::optional<Transfer> of(Instruction* instruction) {
    const Builtin kind = plainBuiltinOf(instruction);
    if (!isMemoryTransfer(kind) || !isZero(instruction->argument(3))) return std::nullopt;
    const Integer* size = intValue(instruction->argument(2));
    return Transfer{instruction, kind,
                    size && size->activeBits() < 60 ? std::optional(size->low64()) : std::nullopt};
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
