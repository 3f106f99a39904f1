// Answers whether an instruction always gives a constant, or a value that already exists. It tries constant
// folding, then cases written by hand, then the simplifying rules of the .rules files. It creates no
// instruction.
#pragma once

#include "analysis/dominators.h"
#include "transforms/utils/fixed_point.h"

namespace miniopt {

class Journal;

/// A constant, or a value that already exists, that can replace the instruction; or null.
/// The instruction must be reachable. The tree may be null.
Value* simplify(Instruction* instruction, const DominatorTree* tree);
/// The same, with a remark on what it finds, which quotes the rule if one fired.
Value* simplifyAndExplain(Instruction* instruction, const DominatorTree* tree, const Journal& journal);

} // namespace miniopt
