#include "transforms/loop/simulation.h"

#include "analysis/address.h"
#include "analysis/constant_memory.h"
#include "analysis/costs.h"
#include "ir/fold.h"
#include "support/hash_map.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>

namespace miniopt {
namespace {

class Simulator {
public:
  Simulator(const Loop& loop, const DominatorTree& tree)
      : loop_(loop), tree_(tree), blocks_(blocksInOrder(loop, tree)) {}

  /// The round is entered from `source`. Returns whether the back edge may be taken.
  bool runRound(const Block* source) {
    startRound(source);
    for (const Block* block : blocks_)
      if (mayRun(block)) runBlock(block);
    return reached_.contains(loop_.header());
  }

  /// Whether the last round knew the outcome of some test that could have ended the loop.
  bool decidedAnExit() const { return decided_; }
  /// Of what has not folded in the rounds so far.
  size_t size() const { return size_; }

private:
  /// All phis are read before any is set, since one may feed another.
  void startRound(const Block* source) {
    SmallVector<std::pair<const Value*, Constant*>> entering;
    for (const Instruction* phi : loop_.header()->phis())
      entering.emplace_back(phi, constantOf(phi->incomingValue(source)));
    constants_.clear();
    constants_.insert(entering.begin(), entering.end());
    reached_.clear();
    decided_ = false;
  }

  bool mayRun(const Block* block) const {
    return block == loop_.header() || reached_.contains(block) || isEnteredFromBelow(block);
  }

  void runBlock(const Block* block) {
    for (const Instruction* instruction = block->firstNonPhi(); !instruction->isTerminator();
         instruction = instruction->next()) {
      if (Constant* result = fold(instruction))
        constants_[instruction] = result;
      else
        size_ += remainingSizeOf(instruction);
    }
    leave(block->terminator());
  }

  /// In a cycle with two ways in, a block may be reached from one that has not had its turn yet.
  bool isEnteredFromBelow(const Block* block) const {
    return std::ranges::any_of(block->predecessors(), [&](const Block* source) {
      return tree_.position(source) >= tree_.position(block) && !tree_.dominates(block, source);
    });
  }

  Constant* constantOf(Value* value) const {
    return value->is<Constant>() ? value->as<Constant>() : lookup(constants_, value);
  }

  Constant* fold(const Instruction* instruction) const {
    const auto known = [&](const Value* value) { return lookup(constants_, value); };
    return instruction->is(Opcode::Load) ? readConstantMemory(instruction, known)
                                         : foldKnowing(instruction, known);
  }

  size_t remainingSizeOf(const Instruction* instruction) const {
    const auto isKnown = [&](Value* index) { return constantOf(index) != nullptr; };
    return isFixedOffset(instruction, isKnown) ? 0 : sizeOf(instruction);
  }

  void leave(const Instruction* terminator) {
    const Constant* condition = constantOf(terminator->operand(0));
    const Block* only = condition ? destinationFor(terminator, condition) : nullptr;
    if (!only) size_ += sizeOf(terminator);
    for (const Block* next : terminator->successors()) {
      if (!only || next == only) reached_.insert(next);
      if (only && !loop_.contains(next)) decided_ = true;
    }
  }

  const Loop& loop_;
  const DominatorTree& tree_;
  std::vector<Block*> blocks_;
  HashMap<const Value*, Constant*> constants_;
  HashSet<const Block*> reached_;
  bool decided_ = false;
  size_t size_ = 0;
};

} // namespace

std::optional<Unrolled> simulate(const Loop& loop, const DominatorTree& tree,
                                 std::optional<uint64_t> mostRounds, uint64_t roundLimit, size_t sizeLimit) {
  Simulator simulator(loop, tree);
  for (uint64_t rounds = 1; rounds <= roundLimit; ++rounds) {
    const bool goesOn = simulator.runRound(rounds == 1 ? loop.preheader() : loop.latch());
    // A single round is no larger than the loop.
    if (simulator.size() > sizeLimit && rounds > 1) break;
    if (!goesOn || rounds == mostRounds) return Unrolled{rounds, simulator.size()};
    // Nothing suggests that a later round will be known to be the last.
    if (!mostRounds && !simulator.decidedAnExit()) break;
  }
  return std::nullopt;
}

} // namespace miniopt
