// loop-deletion: removes a loop that has no effect and leaves no result.
//
//   for (int i = 0; i < n; i++) {}   =>   (nothing)
//
//   1. Check that the loop has no effect: it only branches, computes unused values, marks lifetimes and
//      assumes.
//   2. Check that it leaves no result: it has one exit, whose phis do not depend on the way there.
//   3. Check that it ends.
//   4. Let the preheader branch to the exit, which leaves the loop unreachable.
//
// The loop must be known to end, or be `mustprogress`. Run indvars first, which computes results directly.
#include "analysis/address.h"
#include "analysis/alias_scopes.h"
#include "analysis/trip_count.h"
#include "ir/effects.h"
#include "support/hash_map.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. The end of a lifetime is sought for each start, in a loop that does nothing else.
constexpr unsigned LongestLifetime = 1000;

Address slotOf(const Instruction* marker) { return Address(marker->argument(marker->argumentCount() - 1)); }

/// Whether the instruction starts a lifetime that may go on after the loop.
bool mayOutlastLoop(const Instruction* start, const Loop& loop, FunctionContext& context) {
  if (builtinOf(start) != Builtin::LifetimeStart) return false;
  HashSet<const Block*> seen;
  SmallVector<const Instruction*> pending{start};
  for (unsigned length = 0; !pending.empty(); ++length) {
    const Instruction* next = pending.back();
    pending.pop_back();
    if (!loop.contains(next->block())) return true;
    if (length > LongestLifetime) {
      context.missed(start,
                     "this loop stays: the search for the end of this lifetime stops after {} instructions",
                     LongestLifetime);
      return true;
    }
    if (builtinOf(next) == Builtin::LifetimeEnd && slotOf(next).distanceFrom(slotOf(start)) == 0) continue;
    if (!next->isTerminator()) pending.push_back(next->next());
    for (const Block* successor : next->successors()) {
      const bool isNew = seen.insert(successor).second;
      if (isNew) pending.push_back(successor->first());
    }
  }
  return false;
}

bool isNeeded(const Instruction* instruction, const Loop& loop) {
  if (instruction->isTerminator()) return !instruction->isAnyOf(Opcode::Br, Opcode::CondBr, Opcode::Switch);
  const Builtin builtin = builtinOf(instruction);
  const bool isHint = isLifetimeMarker(builtin) || builtin == Builtin::Assume || declaresScope(instruction);
  const bool isHarmless = isHint || isRemovable(instruction);
  return !isHarmless || isUsedOutside(instruction, loop);
}

bool hasEffect(const Loop& loop, FunctionContext& context) {
  if (anyInstruction(loop, [&](const Instruction* instruction) { return isNeeded(instruction, loop); }))
    return true;
  return anyInstruction(loop, [&](const Instruction* start) { return mayOutlastLoop(start, loop, context); });
}

bool dependsOnWayThere(const Block* exit) {
  for (const Instruction* phi : exit->phis())
    if (!hasOneIncomingValue(phi)) return true;
  return false;
}

void bypass(const Loop& loop, Block* exit) {
  Block* preheader = loop.preheader();
  for (Instruction* phi : exit->phis()) phi->addIncoming(phi->operand(0), preheader);
  for (Instruction* phi : loop.header()->phis()) phi->removeIncoming(phi->incomingIndex(preheader));
  preheader->terminator()->setSuccessor(0, exit);
}

LoopEdit planDeletion(const Loop& loop, FunctionContext& context) {
  const SmallVector<Block*, 4> exits = loop.exitBlocks();
  if (exits.size() != 1 || hasEffect(loop, context)) return nullptr;
  Block* exit = exits[0];
  if (dependsOnWayThere(exit)) return nullptr;
  if (!allCyclesEnd(loop.blocks(), context.loops(), context.dominators())) {
    context.missed(loop.header(), "this loop does nothing, but stays, since it may never end");
    return nullptr;
  }
  return [&loop, &context, exit] {
    context.done(loop.header(), "this loop is removed, since it does nothing");
    context.count("loops removed");
    bypass(loop, exit);
  };
}

} // namespace

void runLoopDeletion(Function& function, FunctionContext& context) {
  // Each sweep removes one level of a nest.
  constexpr unsigned MostSweeps = Loop::TallestOptimized + 1;
  rebuildLoops(function, context, MostSweeps, [&](const Loop& loop) { return planDeletion(loop, context); });
}

} // namespace miniopt
