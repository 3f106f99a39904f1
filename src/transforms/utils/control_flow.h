// Surgery on blocks that several passes share. Everything here keeps phis right.
#pragma once

#include "analysis/dominators.h"
#include "ir/side_table.h"

namespace miniopt {

/// Whether what only an erased instruction used stays, for a caller that is about to use it.
enum class KeepOperands : uint8_t { No, Yes };

/// Replaces a terminator by a branch to one of its successors. Its loop's pragmas stay only with that loop.
void replaceWithBranch(Instruction* terminator, Block* destination, KeepOperands keep = KeepOperands::No);
/// Replaces the instruction, and the rest of its block, by `unreachable`.
void cutOffAt(Instruction* instruction);
/// Turns an invoke that cannot unwind into a call.
void replaceInvokeWithCall(Instruction* invoke);

/// The call must be the last instruction of its block. The handler's phis are the caller's to mend.
void replaceCallWithInvoke(Instruction* call, Block* next, Block* handler);

struct BranchWeights {
  uint32_t ifTrue;
  uint32_t ifFalse;
};
/// Of a two-way branch, from its `!prof`.
std::optional<BranchWeights> weightsOf(const Instruction* branch);
/// Exchanges the two successors, and their weights. The caller inverts the condition.
void swapBranchTargets(Instruction* branch);

/// The only successor that a conditional branch or switch can take if its operand is `condition`, or null.
Block* destinationFor(const Instruction* terminator, const Value* condition);
/// Makes it a plain branch if it has only one way to go.
bool foldTerminator(Instruction* terminator);

/// Erases blocks that nothing outside the set branches to. One whose address is taken is emptied instead.
void eraseDeadBlocks(std::span<Block* const> blocks);
/// Returns how many there were.
size_t removeUnreachableBlocks(Function& function);

/// Appends the block's only successor to it, if nothing else leads there.
bool absorbSuccessor(Block* block);
/// Does that wherever it can be done.
void mergeBlocks(Function& function);
/// Replaces the phis of a block that has one edge into it, except one that holds a constant tile.
void foldSingleEntryPhis(Block* block);

/// Every cycle that can be reached passes through at least one such block.
BlockTable<bool> findBackEdgeTargets(const Function& function, const DominatorTree& tree);

/// A `musttail` call, or one of `llvm.experimental.deoptimize`: nothing may come between it and the `ret` of
/// its result.
bool mustPrecedeReturn(const Instruction* instruction);
/// The `ret` belongs to such a call.
bool mustFollowCall(const Instruction* ret);

/// Windows exception handling ties blocks to their funclets, so passes leave such control flow alone.
bool hasFunclets(const Function& function);

} // namespace miniopt
