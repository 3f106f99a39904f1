#pragma once

#include "ir/function.h"
#include "support/grouped.h"

namespace miniopt {

/// A dominates B if every path from the entry to B passes A. Turned backwards it gives post-dominators: every
/// path from B to an exit passes A. The tree knows only the blocks that existed when it was built.
class DominatorTree {
public:
  enum class Direction : uint8_t { Forward, Backward };
  explicit DominatorTree(const Function& function, Direction direction = Direction::Forward);

  /// Backwards: whether an exit can be reached from it.
  bool isReachable(const Block* block) const {
    return block->id() < blockIdLimit_ && nodes_[block->id()].enter != 0;
  }
  Direction direction() const { return direction_; }
  /// Null for a root.
  Block* parent(const Block* block) const { return nodes_[block->id()].parent; }
  unsigned depth(const Block* block) const { return nodes_[block->id()].depth; }

  /// The reachable blocks, each before those that it dominates, which follow it without a gap.
  std::span<Block* const> preorder() const { return preorder_; }
  /// The reachable blocks, each before its successors except along back edges.
  std::span<Block* const> reversePostorder() const { return reversePostorder_; }
  /// A block's place in `preorder`, and the end of the run of blocks that it dominates.
  uint32_t position(const Block* block) const { return nodes_[block->id()].enter - 1; }
  uint32_t endOfSubtree(const Block* block) const { return nodes_[block->id()].leave - 1; }

  /// A block dominates itself. False if either is unreachable.
  bool dominates(const Block* above, const Block* below) const {
    if (!isReachable(above) || !isReachable(below)) return false;
    const Node& node = nodes_[above->id()];
    return node.enter <= nodes_[below->id()].enter && nodes_[below->id()].enter < node.leave;
  }
  /// Whether every path to `block` takes the edge, which must be the only one between its two ends.
  bool edgeDominates(const Block* from, const Block* to, const Block* block) const;
  /// Whether `value` has been computed whenever `point` is about to run.
  bool isAvailable(const Value* value, const Instruction* point) const;
  /// The same for one operand, which for a phi is needed on the incoming edge.
  bool isAvailable(const Value* value, const Use& use) const;

private:
  struct Node {
    Block* parent = nullptr;
    uint32_t enter = 0; ///< From 1; 0 if unreachable.
    uint32_t leave = 0;
    uint32_t depth = 0;
  };

  Direction direction_;
  uint32_t blockIdLimit_;
  std::vector<Node> nodes_;
  std::vector<Block*> preorder_;
  std::vector<Block*> reversePostorder_;
};

/// For each block, by id: the blocks where its dominance ends. Backwards, those on which it is control
/// dependent.
Grouped<Block*> dominanceFrontiers(const Function& function, const DominatorTree& tree);

} // namespace miniopt
