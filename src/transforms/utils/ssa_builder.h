// Which definition of a variable reaches a block, with phis made where several do.
//
// 1. Mark the blocks that define the variable.
// 2. Mark their iterated dominance frontier as joins: only there can a phi be needed (Cytron et al., 1991).
// 3. To answer a question, find the nearest marked dominator. The answer is its definition, or its phi.
//    A phi is made only when a question reaches it, which prunes without a liveness analysis.
// 4. Fill in each phi by asking at the end of its block's predecessors.
#pragma once

#include "analysis/dominators.h"
#include "ir/side_table.h"

namespace miniopt {

/// Puts variables into SSA form, one after another. The CFG must not change meanwhile.
class SsaBuilder {
public:
  SsaBuilder(Function& function, const DominatorTree& tree)
      : function_(function), tree_(tree), marks_(function) {}

  /// Starts on a variable that holds `initial` until it is defined.
  void startVariable(Type* type, Value* initial);
  /// What the variable holds at the end of the block. A store stands for whatever it stores by then.
  /// All definitions come before the first question.
  void define(Block* block, Value* value);
  Value* valueAtStart(Block* block);
  Value* valueAtEnd(Block* block);
  /// Gives the variable's phis their entries.
  void finishVariable();

  /// Those of all variables, in the order they were made.
  const std::vector<Instruction*>& phis() const { return phis_; }

private:
  /// A block that defines the variable, or may need a phi for it.
  struct Mark {
    uint32_t variable = 0; ///< The rest is stale unless this is the current one.
    bool isJoin = false;
    Value* atEnd = nullptr;
    Instruction* phi = nullptr;
  };
  /// From this place in the tree's preorder on, the nearest marked dominator is `block`, which may be null.
  struct Stretch {
    uint32_t start;
    Block* block;
  };

  Mark& mark(Block* block);
  void prepareForQuestions();
  void markJoins();
  void divideIntoStretches();
  Block* nearestMarkedDominator(const Block* block) const;

  Function& function_;
  const DominatorTree& tree_;
  std::optional<Grouped<Block*>> frontiers_;
  BlockTable<Mark> marks_;
  std::vector<Instruction*> phis_;

  // About the current variable.
  uint32_t variable_ = 0;
  Type* type_ = nullptr;
  Value* initial_ = nullptr;
  size_t firstUnfinished_ = 0; ///< In `phis_`.
  std::vector<Block*> marked_;
  std::vector<Stretch> stretches_; ///< Empty until the first question.
};

} // namespace miniopt
