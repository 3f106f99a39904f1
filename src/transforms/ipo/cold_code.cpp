#include "transforms/ipo/cold_code.h"

#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// The question is asked for each call, and for each block of each callee.
constexpr unsigned MostBlocksAhead = 12;
constexpr unsigned MostBlocksBack = 4;
// An edge is unlikely if the other is taken this many times as often.
constexpr uint64_t UnlikelyOdds = 50;

/// No path from here returns. A loop uses up the budget, since it may be the program's main one.
bool alwaysFails(const Block* block, unsigned& budget) {
  if (budget == 0 || block->terminator()->is(Opcode::Ret)) return false;
  --budget;
  const Instruction* terminator = block->terminator();
  if (terminator->is(Opcode::Invoke)) return alwaysFails(terminator->successor(0), budget);
  return std::ranges::all_of(block->successors(),
                             [&](const Block* next) { return alwaysFails(next, budget); });
}

bool isUnlikelyEdge(const Instruction* branch, const Block* destination) {
  const std::optional<BranchWeights> weights = branch->is(Opcode::CondBr) ? weightsOf(branch) : std::nullopt;
  if (!weights) return false;
  const bool isTrueEdge = branch->successor(0) == destination;
  const uint64_t taken = isTrueEdge ? weights->ifTrue : weights->ifFalse;
  const uint64_t other = isTrueEdge ? weights->ifFalse : weights->ifTrue;
  return taken * UnlikelyOdds < other;
}

bool followsColdEdge(const Block* block) {
  for (unsigned step = 0; step < MostBlocksBack; ++step) {
    if (block->isExceptionPad()) return true;
    const Block* source = block->singlePredecessor();
    if (!source) return false;
    if (isUnlikelyEdge(source->terminator(), block)) return true;
    block = source;
  }
  return false;
}

} // namespace

bool isCold(const Block* block) {
  unsigned budget = MostBlocksAhead;
  return followsColdEdge(block) || alwaysFails(block, budget);
}

} // namespace miniopt
