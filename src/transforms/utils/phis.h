#pragma once

#include "analysis/dominators.h"

namespace miniopt {

/// The one value that can stand for the phi, or null. Without a tree, an entry of undef may hide it.
Value* singleValueOf(const Instruction* phi, const DominatorTree* tree);

/// If every entry is a copy of one expression, computes that once after the phi, and returns it. Else null.
Value* computeOnceAfter(Instruction* phi);

/// Removes those of `phis` that have a single value, or that nothing but the others uses.
void pruneNewPhis(std::span<Instruction* const> phis, const DominatorTree& tree);

} // namespace miniopt
