// loop-deletion: removes a loop that has no effect and leaves no result.
//
//   for (int i = 0; i < n; i++) {}   =>   (nothing)
//
// The loop must be known to end, or be `mustprogress`. Run indvars first, which computes results directly.
#include "analysis/trip_count.h"
#include "ir/effects.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

LoopEdit planDeletion(const Loop& loop, PassContext& context) {
  const auto matters = [&](const Instruction* instruction) {
    if (instruction->isTerminator()) return instruction->opcode() > Opcode::Switch;
    return !(isRemovable(instruction) || isLifetimeMarker(builtinOf(instruction))) ||
           isUsedOutside(instruction, loop);
  };
  const SmallVector<Block*, 4> exits = loop.exitBlocks();
  if (exits.size() != 1 || anyInstruction(loop, matters)) return nullptr;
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

Change runLoopDeletion(Function& function, PassContext& context) {
  return rebuildLoops(function, context, Loop::TallestOptimized + 1,
                      [&](const Loop& loop) { return planDeletion(loop, context); });
}

} // namespace miniopt
