#pragma once

#include "analysis/dominators.h"
#include "support/function_ref.h"

namespace miniopt {

/// A constant, or a value that already exists, that can replace the instruction; or null.
/// The instruction must be reachable. The tree may be null.
Value* simplify(Instruction* instruction, const DominatorTree* tree);

/// Replaces each reachable instruction for which `replacementFor` gives a value, and looks again at its
/// users, until there is none. Returns how many were replaced.
size_t replaceToFixedPoint(const DominatorTree& tree, FunctionRef<Value*(Instruction*)> replacementFor);

} // namespace miniopt
