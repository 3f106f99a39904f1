#pragma once

#include "analysis/alias.h"
#include "transforms/loop/loop_queries.h"

namespace miniopt {

/// What a simple loop does to memory.
class LoopMemory {
public:
  explicit LoopMemory(const Loop& loop);

  /// An instruction that may write what this load or call reads, in any round; null if there is none.
  /// Once the budget for such questions is spent, any write is the answer.
  const Instruction* findClobber(const Instruction* reader);
  /// Whether this one may do so.
  bool clobbers(const Instruction* writer, const Instruction* reader);
  std::span<Instruction* const> writers() const { return writers_; }

  /// Keeps in a register each place that the loop only loads and stores as a whole. Returns how many.
  size_t promote(const FirstRound& firstRound, FunctionContext& context);

private:
  /// The loads and stores of one address, in order.
  using Group = std::span<Instruction* const>;

  bool isOnlyAccessedBy(Group group, FunctionContext& context);
  bool mayBeOverwrittenAfter(const Instruction* lastStore, Group group, const DominatorTree& tree);
  bool canSinkStores(Group group, std::span<Block* const> exiting, const DominatorTree& tree);

  const Loop& loop_;
  AliasAnalysis aliases_;
  std::vector<Instruction*> accesses_;
  std::vector<Instruction*> writers_;
  bool alwaysContinues_ = true;
  long budget_;
};

} // namespace miniopt
