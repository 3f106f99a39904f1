// The shapes that loop passes count on. Simple form is made by sending edges through new blocks, and closed
// form by putting phis into the exits.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Gives each loop a preheader, a single back edge, and exit blocks that only the loop leads to, as far as
/// its edges can be split.
void simplifyLoops(Function& function, FunctionContext& context);
/// Whether it has all three, and is not too tall a nest to be worked on.
bool isSimple(const Loop& loop);

/// Makes every use outside of a value from one of these loops go through a phi in an exit block (LCSSA).
/// A use that no phi may serve, as of a token, stays. An inner loop must come before those around it.
void closeLoops(std::span<const Loop* const> loops, const DominatorTree& tree);

} // namespace miniopt
