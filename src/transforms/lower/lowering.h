// What the passes for a back end of one's own share.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// The value, fit to be used twice or to be branched on: frozen, if it may be undef or poison.
Value* definite(IRBuilder& builder, Value* value);

/// Replaces `original` by what `build` computes before it, and returns whether it has. `build` returns the
/// result, which for a `void` call is any call, or null if it cannot do it.
///
/// If the vocabulary lacks something that was built, all is taken back, with a warning that names it. But a
/// select becomes a branch, and a freeze is left out, unless such a branch needs it. With the parameter
/// `no-freeze`, every freeze is left out.
bool replaceWithLowered(Instruction* original, FunctionContext& context,
                        FunctionRef<Value*(IRBuilder&)> build);

/// Turns neighbouring selects on one scalar condition into phis after a branch on `condition`.
void replaceSelectsWithBranch(std::span<Instruction* const> selects, Value* condition);

/// Whether the user has said that no `freeze` is needed, not even before a branch.
bool mayOmitFreeze(const FunctionContext& context);
/// Says that `subject` stays, since these words are not in the subset.
void warnOfLacking(const Instruction* subject, std::span<const std::string> words,
                   const FunctionContext& context);

/// For a pass that splits blocks: an alloca that came to stand outside the entry would no longer be fixed.
void gatherFixedAllocas(Function& function);

} // namespace miniopt
