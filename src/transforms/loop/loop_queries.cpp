#include "transforms/loop/loop_queries.h"

#include "analysis/trip_count.h"
#include "ir/effects.h"

#include <algorithm>

namespace miniopt {

std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree) {
  std::vector<Block*> blocks(loop.blocks().begin(), loop.blocks().end());
  if (loop.height() != 0)
    std::ranges::sort(blocks, {}, [&](const Block* block) { return tree.position(block); });
  return blocks;
}

bool anyInstruction(const Loop& loop, FunctionRef<bool(const Instruction*)> test) {
  return std::ranges::any_of(
      loop.blocks(), [&](const Block* block) { return std::ranges::any_of(block->instructions(), test); });
}

bool isUsedOutside(const Instruction* instruction, const Loop& loop) {
  return std::ranges::any_of(instruction->users(),
                             [&](const Instruction* user) { return !loop.contains(user->block()); });
}

FirstRound::FirstRound(const Loop& loop, PassContext& context)
    : tree_(context.dominators()), latch_(loop.latch()), last_(latch_->terminator()) {
  for (Block* block : blocksInOrder(loop, tree_)) {
    if (block != loop.header() && !allCyclesEnd({&block, 1}, context.loops(), tree_)) {
      last_ = block->first();
      return;
    }
    for (const Instruction* instruction : block->instructions()) {
      if (alwaysContinues(instruction) &&
          std::ranges::all_of(instruction->successors(),
                              [&](const Block* next) { return loop.contains(next); }))
        continue;
      last_ = instruction;
      return;
    }
  }
}

bool FirstRound::reaches(const Instruction* instruction) const {
  const Block* block = instruction->block();
  if (last_->isErased() || !tree_.dominates(block, latch_)) return false;
  return block == last_->block() ? !last_->comesBefore(instruction)
                                 : tree_.position(block) < tree_.position(last_->block());
}

} // namespace miniopt
