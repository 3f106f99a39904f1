// Connects a freshly inlined body to the exception handling that surrounded its call.
#pragma once

#include "ir/function.h"
#include "support/function_ref.h"

namespace miniopt {

/// The call stands in a funclet, and now the calls in `blocks` do too. One that did not name the funclet
/// would count as unreachable.
void joinFunclet(const Instruction* call, std::span<Block* const> blocks);

/// Inserts code before the given instruction.
using Cleanup = std::optional<FunctionRef<void(Instruction*)>>;

/// Leads whatever unwinds out of `blocks` to the invoke's handler, through the cleanup if there is one. This
/// splits blocks, and returns the new ones that end in `ret`.
std::vector<Block*> forwardExceptions(Instruction* invoke, std::span<Block* const> blocks, Cleanup cleanup);

} // namespace miniopt
