// simple-loop-unswitch: takes a branch on an invariant condition out of a loop, by making a loop for each
// way.
//
//   while (...) { if (c) A; else B; C; }   =>   if (c) while (...) { A; C; } else while (...) { B; C; }
//
//   1. Find the branches on invariant conditions.
//   2. Choose the one that adds the least code, if that is within the limit.
//   3. Copy the loop, and let the preheader choose by the condition. It is true in the copy, and false in the
//      original; the driver then folds those branches.
//
// Only code that both loops need counts as growth, so a test that leaves the loop is nearly free.
// A `switch` stays.
#include "analysis/costs.h"
#include "analysis/definedness.h"
#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. A well predicted branch is not worth more code.
constexpr unsigned LargestGrowth = 60;
// The whole loop is copied before the parts that it does not need are removed.
constexpr size_t LargestLoop = 600;
// Each is weighed by two walks over the loop.
constexpr unsigned MostCandidates = 8;
// Each sweep may double the number of loops.
constexpr unsigned MostSweeps = 4;

SmallVector<const Instruction*> findInvariantBranches(const Loop& loop, FunctionContext& context) {
  SmallVector<const Instruction*> branches;
  for (const Block* block : loop.blocks()) {
    const Instruction* branch = block->terminator();
    if (!branch->is(Opcode::CondBr)) continue;
    if (!branch->condition()->is<LocalValue>() || !loop.isInvariant(branch->condition())) continue;
    if (branches.size() == MostCandidates) {
      context.missed(branch, "only the first {} invariant branches of this loop are weighed", MostCandidates);
      break;
    }
    branches.push_back(branch);
  }
  return branches;
}

/// The blocks of the loop that can still run once the condition is known.
HashSet<const Block*> reachedIf(const Value* condition, bool holds, const Loop& loop) {
  const unsigned taken = holds ? 0 : 1;
  HashSet<const Block*> reached{loop.header()};
  SmallVector<const Block*> pending{loop.header()};
  while (!pending.empty()) {
    const Instruction* branch = pending.back()->terminator();
    pending.pop_back();
    const bool isDecided = branch->is(Opcode::CondBr) && branch->condition() == condition;
    for (const Block* next : branch->successors()) {
      if (isDecided && next != branch->successor(taken)) continue;
      if (!loop.contains(next)) continue;
      const bool isNew = reached.insert(next).second;
      if (isNew) pending.push_back(next);
    }
  }
  return reached;
}

size_t growthFrom(const Value* condition, const Loop& loop) {
  const HashSet<const Block*> ifTrue = reachedIf(condition, true, loop);
  const HashSet<const Block*> ifFalse = reachedIf(condition, false, loop);
  size_t growth = 0;
  for (const Block* block : loop.blocks())
    if (ifTrue.contains(block) && ifFalse.contains(block)) growth += sizeOf(block);
  return growth;
}

void unswitch(const Loop& loop, Value* condition, bool freezes) {
  IRBuilder builder(loop.preheader()->terminator());
  Value* tested = freezes ? builder.create(Opcode::Freeze, condition->type(), {condition}) : condition;
  const Cloner copy = versionLoop(loop, tested, ".us");
  for (const Block* block : loop.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      for (unsigned index = 0; index < instruction->operandCount(); ++index) {
        if (instruction->operand(index) != condition) continue;
        instruction->setOperand(index, makeBool(condition->context(), false));
        copy[instruction]->as<Instruction>()->setOperand(index, makeBool(condition->context(), true));
      }
    }
  }
}

LoopEdit planUnswitching(const Loop& loop, FunctionContext& context) {
  const SmallVector<const Instruction*> branches = findInvariantBranches(loop, context);
  if (branches.empty() || Pragmas(loop).onlyWhatIsAsked()) return nullptr;
  if (sizeOf(loop) > LargestLoop) {
    context.missed(branches[0], "this branch stays in the loop, which has more than {} instructions",
                   LargestLoop);
    return nullptr;
  }
  if (!canCopy(loop)) return nullptr;

  const Instruction* best = std::ranges::min(
      branches, {}, [&](const Instruction* branch) { return growthFrom(branch->condition(), loop); });
  Value* condition = best->condition();
  const size_t growth = growthFrom(condition, loop);
  const unsigned limit = context.parameter("threshold", LargestGrowth);
  if (growth > limit) {
    context.missed(
        best, "this branch stays in the loop: unswitching would add {} instructions, and the limit is {}",
        growth, limit);
    return nullptr;
  }
  // Branching on poison is undefined, and the loop might never have reached this branch.
  const bool freezes = !isNeverUndefOrPoison(condition) && !FirstRound(loop, context).reaches(best);
  if (freezes && !context.vocabulary.allows(Opcode::Freeze)) return nullptr;
  return [=, &loop, &context] {
    context.done(best, "the branch on {} moves out of the loop", condition);
    context.count("loops unswitched");
    unswitch(loop, condition, freezes);
  };
}

} // namespace

void runLoopUnswitch(Function& function, FunctionContext& context) {
  rebuildLoops(function, context, MostSweeps,
               [&](const Loop& loop) { return planUnswitching(loop, context); });
}

} // namespace miniopt
