// Answers how many rounds a loop does, and how large it would be if unrolled. It goes through the loop round
// by round, folds what is constant, and follows every branch that the constants leave open.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// A loop with every round written out, and what is constant in each folded.
struct Unrolled {
  uint64_t rounds; ///< The back edge is never taken after this many.
  size_t size;     ///< In instructions.
};

/// Runs a simple loop on its constants. `mostRounds` is a bound that is known otherwise, if there is one.
/// Null if the loop has not ended within the limits. It folds only what `simplify` will fold alike in the
/// copies, since both must pick the same number for a frozen undef.
std::optional<Unrolled> simulate(const Loop& loop, const DominatorTree& tree,
                                 std::optional<uint64_t> mostRounds, uint64_t roundLimit, size_t sizeLimit);

} // namespace miniopt
