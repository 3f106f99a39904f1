#pragma once

#include "ir/function.h"

#include <optional>

namespace miniopt {

/// A call of `llvm.memcpy`, `llvm.memmove` or `llvm.memset` that is not volatile, and has no operand bundle.
struct Transfer {
  Instruction* call;
  Builtin kind;
  std::optional<uint64_t> size;

  static std::optional<Transfer> of(Instruction* instruction) {
    const Builtin kind = instruction->is(Opcode::Call) ? builtinOf(instruction) : Builtin::None;
    if (!isMemoryTransfer(kind) || !isZero(instruction->argument(3))) return std::nullopt;
    if (!instruction->signature().bundles.empty()) return std::nullopt;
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
