#pragma once

#include "interp/values.h"

namespace miniopt::interp {

/// One operation on scalars, in full generality: any width, unknown bits and poison.
struct Operation {
  enum class Variant : uint8_t {
    Plain,
    Overflows, ///< Gives whether the wrap flag is broken.
    Saturates, ///< Gives the nearest number if it is.
  };

  Opcode opcode; ///< `Opcode::Call` for an intrinsic.
  Builtin builtin = Builtin::None;
  Variant variant = Variant::Plain;
  Predicate predicate = {};
  Flags flags = 0;
  unsigned operandCount = 2;
  std::array<unsigned, 3> widths = {};
  unsigned resultWidth = 0;

  /// Any poison that it makes comes from `site`.
  Scalar apply(std::span<const Scalar> operands, Site site, const RunSettings& settings) const;
};

/// Bits that the IR leaves open.
inline UInt128 arbitraryBits(const RunSettings& settings) {
  return settings.variation == 0
             ? 0
             : ~UInt128{0} / 0xFF *
                   (static_cast<uint8_t>(settings.variation * 0x5B) | (settings.variation & 1));
}

} // namespace miniopt::interp
