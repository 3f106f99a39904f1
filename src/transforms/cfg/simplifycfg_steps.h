// The larger rewrites of simplifycfg. Each looks at one block and says whether it changed anything.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// The block's phis get the same values from both predecessors, so the two edges may become one.
inline bool phisAgree(const Block* block, const Block* first, const Block* second) {
  for (const Instruction* phi : block->phis())
    if (phi->incomingValue(first) != phi->incomingValue(second)) return false;
  return true;
}

inline bool isDeadEnd(const Block* block) { return block->first()->is(Opcode::Unreachable); }

// --- empty_blocks.cpp
/// Sends the predecessors of a block that only branches on straight to its successor. It must end in a plain
/// branch.
bool bypassEmptyBlock(Block* block);

// --- back_edges.cpp
/// Whether a loop's back edges may differ in their pragmas. This is cheaper than finding the loops.
bool mayHaveUnlikeBackEdges(const Block* header);
/// Gives all back edges the same pragmas, without what only some promised, so that any step may merge them.
void makeBackEdgesAlike(const Loop& loop);

// --- dead_ends.cpp
/// Ends the block after a call that never returns, and removes what leads only to `unreachable`.
bool trimDeadEnd(Block* block, const Vocabulary& vocabulary);

// --- cold_blocks.cpp
/// An invoke that cannot unwind, or whose handler only unwinds further, becomes a call.
bool removeNeedlessInvoke(Block* block);
/// Keeps one of each set of equal landing pads, or of equal blocks that never return. Returns how many went.
size_t mergeEqualColdBlocks(Function& function);

// --- speculation.cpp
/// Runs the few instructions of an if or if-else unconditionally, and selects between their results.
bool replaceBranchWithSelects(Block* block, const Vocabulary& vocabulary);
/// The same for a switch of two cases that only chooses values.
bool replaceSwitchWithSelects(Block* block, const Vocabulary& vocabulary);
/// `if (a) if (b) X` becomes `if (a && b) X`.
bool mergeConditions(Block* block, const Vocabulary& vocabulary);

// --- switches.cpp
/// Adds the block's test of a value to its only predecessor's test of the same value.
bool gatherIntoSwitch(Block* block, const Vocabulary& vocabulary);
/// Says so if the block is a test that stays apart only because one of the two switches is too large.
void explainGatheringBudget(const Block* block, const Journal& journal);
/// Drops cases that go to the default, and makes a switch that is really one test a branch.
bool shrinkSwitch(Block* block, const Vocabulary& vocabulary);

// --- order_switch.cpp
/// A switch on `scmp` or `ucmp` with three places to go becomes two compares and branches.
bool replaceSwitchOnOrder(Block* block, FunctionRef<bool(const Block*)> isLoopHeader);

// --- select_to_phi.cpp
/// Makes phis of the selects that the way into the block decides. Returns how many there were.
size_t replaceSelectsWithPhis(const Block* block, FunctionContext& context);

// --- lookup_table.cpp
/// A switch that only chooses constants becomes arithmetic, or a load from a table.
bool replaceSwitchWithLookup(Block* block, const Vocabulary& vocabulary);

// --- common_code.cpp
/// Whether one of the two could stand for both, if their operands were the same.
bool canMerge(const Instruction* first, const Instruction* second);
/// Moves what both successors start with above the branch; with `maySkip`, also what they could start with.
/// Returns how many instructions that was.
size_t hoistCommonCode(Block* block, bool maySkip);
/// Moves what all predecessors end with into the block. Returns how many instructions that was.
/// With `expectsSelects`, two loads or stores may get a phi of addresses, if that is about to become a
/// select.
size_t sinkCommonCode(Block* block, bool expectsSelects);
/// Says so if the block has too many predecessors for that, and they all end alike.
void explainSinkingBudget(const Block* block, const Journal& journal);

} // namespace miniopt
