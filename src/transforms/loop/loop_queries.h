// Questions about a loop's instructions that several passes ask.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Each block after those that lead to it, back edges apart.
std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree);
bool anyInstruction(const Loop& loop, FunctionRef<bool(const Instruction*)> test);
bool isUsedOutside(const Instruction* instruction, const Loop& loop);

/// The instructions that are certain to run once a simple loop has been entered.
class FirstRound {
public:
  FirstRound(const Loop& loop, FunctionContext& context);
  bool reaches(const Instruction* instruction) const;

private:
  const DominatorTree& tree_;
  const Block* latch_;
  const Instruction* last_;
};

} // namespace miniopt
