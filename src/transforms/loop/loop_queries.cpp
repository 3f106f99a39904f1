#include "transforms/loop/loop_queries.h"

#include "analysis/trip_count.h"
#include "ir/effects.h"

#include <algorithm>

namespace miniopt {
namespace {

/// The first instruction after which the round may not get through the block, or null.
const Instruction* findObstacle(Block* block, const Loop& loop, FunctionContext& context) {
  // A cycle with two ways in may be entered elsewhere, and never get to this block.
  if (block != loop.header() && !allCyclesEnd({&block, 1}, context.loops(), context.dominators()))
    return context.dominators().parent(block)->terminator();
  const auto isOutside = [&](const Block* next) { return !loop.contains(next); };
  for (const Instruction* instruction : block->instructions()) {
    if (!alwaysContinues(instruction)) return instruction;
    if (std::ranges::any_of(instruction->successors(), isOutside)) return instruction;
  }
  return nullptr;
}

/// An inner loop is looked at as a whole, since its blocks may come later in the order than what follows it.
const Instruction* findObstacle(const Loop& inner, const Loop& loop, FunctionContext& context) {
  for (Block* block : inner.blocks()) {
    const Instruction* obstacle = findObstacle(block, loop, context);
    if (obstacle) return block == inner.header() ? obstacle : inner.header()->terminator();
  }
  return nullptr;
}

} // namespace

std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree) {
  std::vector<Block*> blocks(loop.blocks().begin(), loop.blocks().end());
  // Only the blocks of inner loops are out of order in the list.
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

bool hasInvariantOperands(const Instruction* instruction, const Loop& loop) {
  return std::ranges::all_of(instruction->operands(),
                             [&](const Value* operand) { return loop.isInvariant(operand); });
}

bool hasOneIncomingValue(const Instruction* phi) {
  return std::ranges::all_of(phi->operands(), [&](const Value* value) { return value == phi->operand(0); });
}

FirstRound::FirstRound(const Loop& loop, FunctionContext& context)
    : tree_(context.dominators()), latch_(loop.latch()), last_(latch_->terminator()) {
  for (Block* block : blocksInOrder(loop, tree_)) {
    const Loop* innermost = context.loops().loopOf(block);
    const Instruction* obstacle = nullptr;
    if (innermost == &loop)
      obstacle = findObstacle(block, loop, context);
    else if (innermost->parent() == &loop && innermost->header() == block)
      obstacle = findObstacle(*innermost, loop, context);
    if (obstacle) {
      last_ = obstacle;
      return;
    }
  }
}

bool FirstRound::reaches(const Instruction* instruction) const {
  const Block* block = instruction->block();
  if (!tree_.dominates(block, latch_)) return false;
  if (block == last_->block()) return !last_->comesBefore(instruction);
  return tree_.position(block) < tree_.position(last_->block());
}

} // namespace miniopt
