#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

/// What `sdiv`, `udiv`, `srem` or `urem` gives, computed without a division. The divisor is not 0, and has up
/// to 64 bits. The dividend is used more than once, so it must not be undef. The vocabulary decides only
/// between ways of saying the same.
Value* createDivision(IRBuilder& builder, Opcode opcode, Value* dividend, const Integer& divisor,
                      const Vocabulary& vocabulary);

} // namespace miniopt
