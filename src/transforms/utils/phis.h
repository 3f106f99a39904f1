#pragma once

#include "analysis/dominators.h"

namespace miniopt {

/// The one value that can stand for the phi, or null. Without a tree, an entry of undef may hide it.
Value* singleValueOf(const Instruction* phi, const DominatorTree* tree);

/// Every entry is a copy of one expression.
bool mergesCopies(const Instruction* phi);
/// Computes that expression once, and returns it; null if there is no room. `afterPhis` is the first
/// instruction of the block that is no phi.
Value* computeOnceAt(Instruction* phi, Instruction* afterPhis);
/// Both in one step.
Value* computeOnceAfter(Instruction* phi);

/// Removes those of `phis` that have a single value, or that nothing but the others uses.
void pruneNewPhis(std::span<Instruction* const> phis, const DominatorTree& tree);

} // namespace miniopt
