#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// A new phi that can replace the instruction, since the paths into its block have computed it. Null if they
/// have not. It may add a copy of the instruction to one predecessor.
Instruction* joinEarlierResults(Instruction* instruction, const DominatorTree& tree);

} // namespace miniopt
