// adce: assumes that everything is dead, and keeps only what an effect depends on.
//
//   loop: %unused = phi i32 [ 0, %entry ], [ %next, %loop ]   =>   loop: br i1 %more, ...
//         %next = add i32 %unused, 1
//
// A branch lives only if something live is control dependent on it (Cytron et al., 1991). The branches of
// cycles always stay, since a loop may not end; loop-deletion decides about those.
#include "ir/effects.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

class Liveness {
public:
  Liveness(const Function& function, FunctionContext& context)
      : isLive_(function.valueIdLimit()), isBlockLive_(function.blockIdLimit()),
        deciders_(dominanceFrontiers(function, context.postDominators())) {
    const DominatorTree& tree = context.dominators();
    const DominatorTree& postTree = context.postDominators();
    for (const Block* block : function.blocks()) {
      const auto mustStay = [&](const Block* next) {
        return !tree.isReachable(block) || !postTree.isReachable(next) ||
               tree.position(next) <= tree.position(block);
      };
      for (Instruction* instruction : block->instructions()) {
        const bool isBranch =
            instruction->is(Opcode::Br) || instruction->is(Opcode::CondBr) || instruction->is(Opcode::Switch);
        if (isBranch ? std::ranges::any_of(block->successors(), mustStay) : !isRemovable(instruction))
          mark(instruction);
      }
    }
    while (!pending_.empty()) {
      const Instruction* instruction = pending_.back();
      pending_.pop_back();
      markBlock(instruction->block());
      for (const Value* operand : instruction->operands())
        if (operand->is<Instruction>()) mark(operand->as<Instruction>());
      for (unsigned index = 0; isPhi(instruction) && index < instruction->operandCount(); ++index)
        mark(instruction->incomingBlock(index)->terminator());
    }
  }

  bool isLive(const Instruction* instruction) const { return isLive_[instruction->id()]; }

private:
  void mark(const Instruction* instruction) {
    if (!std::exchange(isLive_[instruction->id()], true)) pending_.push_back(instruction);
  }

  void markBlock(const Block* block) {
    if (std::exchange(isBlockLive_[block->id()], true)) return;
    for (const Block* decider : deciders_[block->id()]) mark(decider->terminator());
  }

  std::vector<uint8_t> isLive_;
  std::vector<uint8_t> isBlockLive_;
  Grouped<Block*> deciders_; ///< The blocks whose branches decide whether each block runs.
  std::vector<const Instruction*> pending_;
};

} // namespace

void runAdce(Function& function, FunctionContext& context) {
  const Liveness liveness(function, context);
  std::vector<Instruction*> dead;
  std::vector<Instruction*> deadBranches;
  forEachInstruction(function, [&](Instruction* instruction) {
    if (!liveness.isLive(instruction) && !instruction->is(Opcode::Br))
      (instruction->isTerminator() ? deadBranches : dead).push_back(instruction);
  });
  for (Instruction* branch : deadBranches) branch->setOperand(0, makeZero(branch->condition()->type()));
  for (Instruction* instruction : dead) instruction->dropOperands();
  for (Instruction* instruction : dead) instruction->erase();
  // Nothing live lies between a dead branch and the place where its paths meet, so any of them will do.
  for (Instruction* branch : deadBranches) replaceWithBranch(branch, branch->successor(0));
  context.count("instructions removed", dead.size());
  context.count("branches removed", deadBranches.size());
  if (!deadBranches.empty() && !hasFunclets(function)) removeUnreachableBlocks(function);
}

} // namespace miniopt
