// simple-loop-unswitch: takes a branch on an invariant condition out of a loop, by making a loop for each
// way.
//
//   while (...) { if (c) A; else B; C; }   =>   if (c) while (...) { A; C; } else while (...) { B; C; }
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

constexpr unsigned LargestGrowth = 60;
// The whole loop is copied before the parts that it does not need are removed.
constexpr size_t LargestLoop = 600;
constexpr unsigned MostCandidates = 8;
constexpr unsigned MostRounds = 4;

HashSet<const Block*> reachedIf(const Value* condition, bool holds, const Loop& loop) {
  HashSet<const Block*> reached{loop.header()};
  for (SmallVector<const Block*> pending{loop.header()}; !pending.empty();) {
    const Instruction* branch = pending.back()->terminator();
    pending.pop_back();
    const bool isDecided = branch->is(Opcode::CondBr) && branch->condition() == condition;
    for (const Block* next : branch->successors())
      if ((!isDecided || next == branch->successor(holds ? 0 : 1)) && loop.contains(next) &&
          reached.insert(next).second)
        pending.push_back(next);
  }
  return reached;
}

size_t growthFrom(const Value* condition, const Loop& loop) {
  const HashSet<const Block*> ifTrue = reachedIf(condition, true, loop);
  const HashSet<const Block*> ifFalse = reachedIf(condition, false, loop);
  size_t growth = 0;
  for (const Block* block : loop.blocks())
    growth += ifTrue.contains(block) && ifFalse.contains(block) ? sizeOf(block) : 0;
  return growth;
}

void unswitch(const Loop& loop, Value* condition, bool freezes) {
  IRBuilder builder(loop.preheader()->terminator());
  const Cloner copy = versionLoop(
      loop, freezes ? builder.create(Opcode::Freeze, condition->type(), {condition}) : condition, ".us");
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
  SmallVector<const Instruction*> branches;
  for (const Block* block : loop.blocks())
    if (const Instruction* branch = block->terminator(); branch->is(Opcode::CondBr) &&
                                                         branch->condition()->is<LocalValue>() &&
                                                         loop.isInvariant(branch->condition()))
      if (branches.size() < MostCandidates) branches.push_back(branch);
  if (branches.empty() || Pragmas(loop).onlyWhatIsAsked() || sizeOf(loop) > LargestLoop || !canCopy(loop))
    return nullptr;

  const Instruction* best = std::ranges::min(
      branches, {}, [&](const Instruction* branch) { return growthFrom(branch->condition(), loop); });
  Value* condition = best->condition();
  const size_t growth = growthFrom(condition, loop);
  if (const unsigned limit = context.parameter("threshold", LargestGrowth); growth > limit) {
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
  rebuildLoops(function, context, MostRounds,
               [&](const Loop& loop) { return planUnswitching(loop, context); });
}

} // namespace miniopt
