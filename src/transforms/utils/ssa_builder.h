#pragma once

#include "analysis/dominators.h"

namespace miniopt {

/// Puts variables that have several definitions into SSA form, one after another.
///
/// Phis may go at the iterated dominance frontier of the defining blocks (Cytron et al., 1991). Each is made
/// only when a use reaches it, which prunes without a liveness analysis. The CFG must not change meanwhile.
class SsaBuilder {
public:
  SsaBuilder(Function& function, const DominatorTree& tree)
      : function_(function), tree_(tree), marks_(function.blockIdLimit()) {}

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
  /// From this place in the tree's preorder on, the nearest marked dominator is `block`.
  struct Stretch {
    uint32_t start;
    Block* block;
  };

  Mark& mark(Block* block);
  void findJoins();

  Function& function_;
  const DominatorTree& tree_;
  std::optional<Grouped<Block*>> frontiers_;
  std::vector<Mark> marks_;
  std::vector<Instruction*> phis_;

  uint32_t variable_ = 0;
  Type* type_ = nullptr;
  Value* initial_ = nullptr;
  size_t firstUnfinished_ = 0;
  std::vector<Block*> marked_;
  std::vector<Stretch> stretches_;
};

} // namespace miniopt
