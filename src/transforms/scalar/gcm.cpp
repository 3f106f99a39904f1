// gcm: global code motion. It puts each pure instruction in as few loops as it can, and within those under as
// many conditions as it can.
//
//   entry: %q = mul i32 %a, %a                 entry: %s = add i32 %a, %b
//   loop:  %s = add i32 %a, %b           =>    loop:  call void @use(i32 %s)
//          call void @use(i32 %s)              rare:  %q = mul i32 %a, %a
//   rare:  ret i32 %q                                 ret i32 %q
//
// The method is that of Click, Global Code Motion / Global Value Numbering, 1995.
//
// 1. Pin what must stay where it is: phis, branches, calls, and whatever touches memory or may trap.
// 2. Schedule early, operands first. An instruction's earliest block is the deepest, in the dominator tree,
//    of the earliest blocks of its operands.
// 3. Schedule late, users first. Its latest block is the nearest that dominates all its uses.
// 4. Any block on the way up the tree from the latest to the earliest will do. Take the one in the fewest
//    loops, and of those the latest. Put the instruction before its first user there.
//
// It merges nothing, so run gvn or newgvn first. Unlike pre, it may lengthen a path: what leaves a loop is
// computed even if the loop would have skipped it. A cycle with two ways in does not count as a loop.
#include "ir/effects.h"
#include "ir/side_table.h"
#include "transforms/pass.h"
#include "transforms/utils/code_motion.h"
#include "transforms/utils/expression_key.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

// Each instruction may climb the whole dominator tree, and each move makes a block number its instructions
// anew.
constexpr size_t MostScheduledInstructions = 50'000;

/// Step 1.
bool mayFloat(const Instruction* instruction) {
  if (instruction->isCall() || !isPure(instruction) || !isPlainExpression(instruction)) return false;
  // The result of an invoke is not there until its block has been left.
  return std::ranges::none_of(instruction->operands(),
                              [](const Value* operand) { return isTerminator(operand->opcode()); });
}

class CodeScheduler {
public:
  CodeScheduler(Function& function, FunctionContext& context)
      : function_(function), context_(context), tree_(context.dominators()), loops_(context.loops()),
        earliest_(function) {}

  void run() {
    // In this order an operand comes before its users, but for phis, which do not move.
    std::vector<Instruction*> floating;
    for (Block* block : tree_.reversePostorder()) {
      for (Instruction* instruction : block->instructions()) {
        const bool floats = mayFloat(instruction);
        earliest_[instruction] = floats ? findEarliest(instruction) : block;
        if (floats) floating.push_back(instruction);
      }
    }
    for (size_t index = floating.size(); index-- > 0;) {
      Instruction* instruction = floating[index];
      if (Block* latest = findLatest(instruction))
        moveTo(chooseBetween(earliest_[instruction], latest), instruction);
    }
  }

private:
  /// Step 2. The blocks of the operands all dominate the instruction, and so lie on one path of the tree.
  Block* findEarliest(const Instruction* instruction) const {
    Block* deepest = function_.entry();
    for (const Value* operand : instruction->operands()) {
      if (operand->is<Instruction>() && tree_.depth(earliest_[operand]) > tree_.depth(deepest))
        deepest = earliest_[operand];
    }
    return deepest;
  }

  /// Step 3. Null if nothing reachable uses it.
  Block* findLatest(const Instruction* instruction) const {
    Block* common = nullptr;
    for (const Use& use : instruction->uses()) {
      Block* block = blockOfUse(use);
      if (!tree_.isReachable(block)) continue;
      if (!common) common = block;
      while (!tree_.dominates(common, block)) common = tree_.parent(common);
    }
    return common;
  }

  /// Step 4.
  Block* chooseBetween(const Block* earliest, Block* latest) const {
    Block* best = latest;
    Block* block = latest;
    while (block != earliest && loops_.depthOf(best) != 0) {
      block = tree_.parent(block);
      if (loops_.depthOf(block) < loops_.depthOf(best)) best = block;
    }
    return best;
  }

  void moveTo(Block* block, Instruction* instruction) {
    if (block == instruction->block()) return;
    const bool sinks = tree_.dominates(instruction->block(), block);
    context_.done(instruction, "{} moves {} to {}", instruction, sinks ? "down" : "up", block);
    context_.count(sinks ? "instructions sunk" : "instructions hoisted");
    if (!sinks) prepareForSpeculation(instruction);

    Instruction* position = block->terminator();
    for (Instruction* user : instruction->users())
      if (user->block() == block && !isPhi(user) && user->comesBefore(position)) position = user;
    instruction->moveBefore(position);
  }

  Function& function_;
  FunctionContext& context_;
  const DominatorTree& tree_;
  const LoopForest& loops_;
  ValueTable<Block*> earliest_;
};

} // namespace

void runGcm(Function& function, FunctionContext& context) {
  if (mustKeepCodeInPlace(function)) return;
  if (function.instructionCount() > MostScheduledInstructions) {
    context.missed(function.entry(), "nothing is moved, since the function has over {} instructions",
                   MostScheduledInstructions);
    return;
  }
  CodeScheduler(function, context).run();
}

} // namespace miniopt
