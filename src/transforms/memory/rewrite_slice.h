// Turns one access to an alloca into accesses to its pieces: step 4 of sroa. A write is divided among the
// pieces that it covers, and a load is put together from them.
#pragma once

#include "transforms/memory/pieces.h"

namespace miniopt {

/// `pieces` are those that overlap the slice, and have their slots. Erases the slice's instruction.
void rewriteSlice(const Slice& slice, std::span<const Piece> pieces, const Vocabulary& vocabulary);

} // namespace miniopt
