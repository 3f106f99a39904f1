#pragma once

#include "analysis/dominators.h"
#include "support/function_ref.h"

namespace miniopt {

/// Replaces each reachable instruction for which `replacementFor` gives a value, and looks again at its
/// users, until there is none. Returns how many were replaced.
size_t replaceToFixedPoint(const DominatorTree& tree, FunctionRef<Value*(Instruction*)> replacementFor);

} // namespace miniopt
