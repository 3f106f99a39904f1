// Questions about a loop's instructions that several passes ask.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Each block after those that lead to it, back edges apart.
std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree);
bool anyInstruction(const Loop& loop, FunctionRef<bool(const Instruction*)> test);
bool isUsedOutside(const Instruction* instruction, const Loop& loop);
bool hasInvariantOperands(const Instruction* instruction, const Loop& loop);
/// Whether all the phi's incoming values are the same.
bool hasOneIncomingValue(const Instruction* phi);

/// The instructions that are certain to run once a simple loop has been entered. It goes through the blocks
/// in order up to the first obstacle: a way out, or something that may never end. What lies before that, and
/// on every path to the latch, is certain.
class FirstRound {
public:
  FirstRound(const Loop& loop, FunctionContext& context);
  bool reaches(const Instruction* instruction) const;

private:
  const DominatorTree& tree_;
  const Block* latch_;
  const Instruction* last_; ///< The first obstacle, which is itself still reached.
};

} // namespace miniopt
