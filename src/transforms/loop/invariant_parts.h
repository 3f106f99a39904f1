#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Rewrites an instruction of a simple loop, and may erase it, if a part of its work can then be done once,
/// in the preheader.
void hoistInvariantPart(Instruction* instruction, const Loop& loop, FunctionContext& context);

} // namespace miniopt
