// adce: assumes that everything is dead, and keeps only what an effect depends on.
//
//   loop: %unused = phi i32 [ 0, %entry ], [ %next, %loop ]   =>   loop: br i1 %more, ...
//         %next = add i32 %unused, 1
//
// 1. Mark the roots as live: the instructions with an effect, and the branches that must stay.
// 2. Mark what a live instruction needs, until nothing is new: its operands, the branches on which its block
//    is control dependent (Cytron et al., 1991), and for a phi the branches that lead to it.
// 3. Sweep: erase what is not marked, and turn each unmarked choice into a jump.
//
// The branches that close cycles always stay, since a loop may not end; loop-deletion decides about those.
#include "ir/effects.h"
#include "ir/side_table.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// Steps 1 and 2.
class Marker {
public:
  Marker(const Function& function, FunctionContext& context)
      : tree_(context.dominators()), postTree_(context.postDominators()), isLive_(function),
        isBlockLive_(function), deciders_(dominanceFrontiers(function, postTree_)) {
    markRoots(function);
    while (!pending_.empty()) {
      const Instruction* instruction = pending_.back();
      pending_.pop_back();
      markNeedsOf(instruction);
    }
  }

  bool isLive(const Instruction* instruction) const { return isLive_[instruction]; }

private:
  void markRoots(const Function& function) {
    for (const Block* block : function.blocks())
      for (const Instruction* instruction : block->instructions())
        if (isRoot(instruction)) mark(instruction);
  }

  bool isRoot(const Instruction* instruction) const {
    if (!instruction->isAnyOf(Opcode::Br, Opcode::CondBr, Opcode::Switch)) return !isRemovable(instruction);
    const Block* block = instruction->block();
    return std::ranges::any_of(block->successors(), [&](const Block* next) { return mustStay(block, next); });
  }

  /// Whether the edge may be part of a run that never ends, which control dependence does not describe.
  bool mustStay(const Block* source, const Block* destination) const {
    // Unreachable blocks have no order by which to find their cycles.
    if (!tree_.isReachable(source)) return true;
    const bool leadsToExit = postTree_.isReachable(destination);
    if (!leadsToExit) return true;
    // Every cycle has an edge that goes backwards in the preorder.
    return tree_.position(destination) <= tree_.position(source);
  }

  void markNeedsOf(const Instruction* instruction) {
    markBlock(instruction->block());
    for (const Value* operand : instruction->operands())
      if (operand->is<Instruction>()) mark(operand->as<Instruction>());
    if (!isPhi(instruction)) return;
    for (unsigned index = 0; index < instruction->operandCount(); ++index)
      mark(instruction->incomingBlock(index)->terminator());
  }

  void markBlock(const Block* block) {
    if (isBlockLive_[block]) return;
    isBlockLive_[block] = true;
    for (const Block* decider : deciders_[block->id()]) mark(decider->terminator());
  }

  void mark(const Instruction* instruction) {
    if (isLive_[instruction]) return;
    isLive_[instruction] = true;
    pending_.push_back(instruction);
  }

  const DominatorTree& tree_;
  const DominatorTree& postTree_;
  ValueTable<bool> isLive_;
  BlockTable<bool> isBlockLive_;
  Grouped<Block*> deciders_; ///< The blocks whose branches decide whether each block runs.
  std::vector<const Instruction*> pending_;
};

/// Step 3.
void sweep(Function& function, const Marker& marker, FunctionContext& context) {
  std::vector<Instruction*> dead;
  std::vector<Instruction*> deadBranches;
  forEachInstruction(function, [&](Instruction* instruction) {
    // A jump stays even if it is dead, since its block needs a terminator.
    if (marker.isLive(instruction) || instruction->is(Opcode::Br)) return;
    if (instruction->isTerminator())
      deadBranches.push_back(instruction);
    else
      dead.push_back(instruction);
  });
  // The dead may use each other, so all their uses go before any of them does.
  for (Instruction* branch : deadBranches) branch->setOperand(0, makeZero(branch->condition()->type()));
  for (Instruction* instruction : dead) instruction->dropOperands();
  for (Instruction* instruction : dead) instruction->erase();
  // Nothing live lies between a dead branch and the place where its paths meet, so any of them will do.
  for (Instruction* branch : deadBranches) replaceWithBranch(branch, branch->successor(0));
  context.count("instructions removed", dead.size());
  context.count("branches removed", deadBranches.size());
  if (!deadBranches.empty() && !hasFunclets(function)) removeUnreachableBlocks(function);
}

} // namespace

void runAdce(Function& function, FunctionContext& context) {
  const Marker marker(function, context);
  sweep(function, marker, context);
}

} // namespace miniopt
