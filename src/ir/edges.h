// Changes to edges that keep phis right.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// Drops one of `source`'s entries from each phi. The edge itself is the caller's to remove.
void removePhiEntries(Block* block, const Block* source);
/// Renames all of `oldSource`'s entries.
void redirectPhiEntries(Block* block, const Block* oldSource, Block* newSource);
/// Gives `newSource`, which has gained an edge, the values that `model` has.
void copyPhiEntries(Block* block, const Block* model, Block* newSource);

/// False out of `indirectbr` and `callbr`, and into a block that exceptions enter.
bool canSplitEdge(const Instruction* terminator, unsigned successor);
bool isCriticalEdge(const Instruction* terminator, unsigned successor);
/// Puts a new block on one edge, and returns it.
Block* splitEdge(Instruction* terminator, unsigned successor);
/// Moves `first` and all after it to a new block, and returns that. The old block has no terminator yet.
Block* splitBlockBefore(Instruction* first, std::string_view nameSuffix);

} // namespace miniopt
