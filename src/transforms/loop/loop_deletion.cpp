// loop-deletion: removes a loop that has no effect and leaves no result.
//
//   for (int i = 0; i < n; i++) {}   =>   (nothing)
//
// The loop must be known to end, or be `mustprogress`. Run indvars first, which computes results directly.
#include "analysis/address.h"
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
bool mayOutlastLoop(const Instruction* start, const Loop& loop) {
  if (builtinOf(start) != Builtin::LifetimeStart) return false;
  HashSet<const Block*> seen;
  SmallVector<const Instruction*> pending{start};
  for (unsigned length = 0; !pending.empty(); ++length) {
    const Instruction* next = pending.back();
    pending.pop_back();
    if (!loop.contains(next->block()) || length > LongestLifetime) return true;
    if (builtinOf(next) == Builtin::LifetimeEnd && slotOf(next).distanceFrom(slotOf(start)) == 0) continue;
    if (!next->isTerminator()) pending.push_back(next->next());
    for (const Block* successor : next->successors())
      if (seen.insert(successor).second) pending.push_back(successor->first());
  }
  return false;
}

LoopEdit planDeletion(const Loop& loop, FunctionContext& context) {
  const auto matters = [&](const Instruction* instruction) {
    if (instruction->isTerminator()) return instruction->opcode() > Opcode::Switch;
    return !(isRemovable(instruction) || isLifetimeMarker(builtinOf(instruction))) ||
           isUsedOutside(instruction, loop);
  };
  const SmallVector<Block*, 4> exits = loop.exitBlocks();
  if (exits.size() != 1 || anyInstruction(loop, matters)) return nullptr;
  if (anyInstruction(loop, [&](const Instruction* marker) { return mayOutlastLoop(marker, loop); }))
    return nullptr;
  Block* exit = exits[0];
  for (const Instruction* phi : exit->phis())
    if (std::ranges::any_of(phi->operands(), [&](const Value* value) { return value != phi->operand(0); }))
      return nullptr;
  if (!allCyclesEnd(loop.blocks(), context.loops(), context.dominators())) {
    context.missed(loop.header(), "this loop does nothing, but stays, since it may never end");
    return nullptr;
  }
  return [&loop, &context, exit] {
    context.done(loop.header(), "this loop is removed, since it does nothing");
    context.count("loops removed");
    Block* preheader = loop.preheader();
    for (Instruction* phi : exit->phis()) phi->addIncoming(phi->operand(0), preheader);
    for (Instruction* phi : loop.header()->phis()) phi->removeIncoming(phi->incomingIndex(preheader));
    preheader->terminator()->setSuccessor(0, exit);
  };
}

} // namespace

void runLoopDeletion(Function& function, FunctionContext& context) {
  rebuildLoops(function, context, Loop::TallestOptimized + 1,
               [&](const Loop& loop) { return planDeletion(loop, context); });
}

} // namespace miniopt
