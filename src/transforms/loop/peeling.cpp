#include "transforms/loop/peeling.h"

#include "analysis/address.h"
#include "transforms/loop/loop_memory.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

/// It is invariant from the second round on.
bool hasOddFirstValue(const Instruction* phi, const Loop& loop) {
  const Value* later = phi->incomingValue(loop.latch());
  if (!loop.isInvariant(later)) return false;
  // Rotation copies a header into the guard, and licm then hoists the original. Those twins are gvn's work.
  const auto* first = phi->incomingValue(loop.preheader())->as<Instruction>();
  return !first || !later->is(first->opcode());
}

/// Whether a load that is the same in all rounds stands between two checks, as the length of `b` does in
/// `a.at(i) + b.at(i)`. licm cannot hoist it, since the first check may fail. After a peeled round, gvn knows
/// its value, and the second check then has an invariant bound.
bool loadsBetweenChecks(const Loop& loop, FunctionContext& context) {
  const SmallVector<Block*, 4> exiting = loop.exitingBlocks();
  if (exiting.size() < 3) return false;
  const DominatorTree& tree = context.dominators();
  const FirstRound firstRound(loop, context);
  LoopMemory memory(loop);
  return std::ranges::any_of(memory.accesses(), [&](const Instruction* load) {
    if (!load->is(Opcode::Load) || !load->isPlainAccess() || !loop.isInvariant(load->address())) return false;
    const auto isLaterCheck = [&](const Block* block) {
      return block != loop.latch() && tree.dominates(load->block(), block);
    };
    if (!tree.dominates(load->block(), loop.latch()) || std::ranges::none_of(exiting, isLaterCheck))
      return false;
    return !firstRound.reaches(load) && !isSafeToSpeculate(load) && !memory.findClobber(load);
  });
}

} // namespace

bool gainsFromPeeling(const Loop& loop, FunctionContext& context) {
  for (const Instruction* phi : loop.header()->phis())
    if (hasOddFirstValue(phi, loop)) return true;
  return loadsBetweenChecks(loop, context);
}

} // namespace miniopt
