#pragma once

#include "transforms/ipo/inline_cost.h"

namespace miniopt {

/// Replaces the call by a copy of the callee's body. The call must name the callee that the plan was made
/// for. The plan must have no obstacle, and a cost within its limit. Returns the direct calls in the copy.
std::vector<Instruction*> inlineCall(Instruction* call, const InlinePlan& plan, FunctionContext& context);

} // namespace miniopt
