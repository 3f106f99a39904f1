// Slots that only carry a value from one place to another, as frontends make for each result and argument.
#pragma once

#include "analysis/alias.h"
#include "analysis/transfers.h"
#include "transforms/pass.h"

namespace miniopt {

/// Removes a copy of a whole slot, by having its contents made at the destination. Its size must be known.
/// False if it has to stay.
bool removeTemporary(const Transfer& copy, AliasAnalysis& aliases, FunctionContext& context);
/// Where the callee cannot tell an argument that is a copy from the original, passes the original.
void passOriginals(Instruction* call, AliasAnalysis& aliases, FunctionContext& context);

} // namespace miniopt
