#pragma once

#include "analysis/dominators.h"
#include "support/small_vector.h"

#include <list>

namespace miniopt {

class LoopForest;

/// A natural loop: a header, and the blocks it dominates from which it can be reached again.
/// A cycle with two ways in is no loop.
class Loop {
public:
  /// Loop passes leave alone a loop with more levels than this inside it, which keeps them linear on deep
  /// nests.
  static constexpr unsigned TallestOptimized = 7;

  Block* header() const { return header_; }
  const Loop* parent() const { return parent_; }
  /// 1 for an outermost loop.
  unsigned depth() const { return depth_; }
  /// 0 for an innermost loop.
  unsigned height() const { return height_; }
  /// The header first. Includes those of inner loops, which come last.
  std::span<Block* const> blocks() const { return blocks_; }
  size_t instructionCount() const;

  bool contains(const Loop* other) const {
    return other && number_ <= other->number_ && other->number_ < endNumber_;
  }
  bool contains(const Block* block) const;
  /// The block is in this loop, and in none inside it.
  bool containsDirectly(const Block* block) const;
  /// Whether the value is computed outside the loop.
  bool isInvariant(const Value* value) const {
    return !value->is<Instruction>() || !contains(value->as<Instruction>()->block());
  }

  /// The only block outside that leads to the header, if it leads nowhere else.
  Block* preheader() const;
  /// The source of the only back edge.
  Block* latch() const;
  /// The blocks inside that may leave, and those outside that they leave to. Each comes once.
  SmallVector<Block*, 4> exitingBlocks() const;
  SmallVector<Block*, 4> exitBlocks() const;

private:
  friend class LoopForest;

  const LoopForest* forest_ = nullptr;
  Block* header_ = nullptr;
  Loop* parent_ = nullptr;
  unsigned depth_ = 1;
  unsigned height_ = 0;
  uint32_t number_ = 0; ///< In preorder, so that the loops inside have the numbers up to `endNumber_`.
  uint32_t endNumber_ = 1;
  std::span<Block* const> blocks_;
};

/// All loops of a function. A block made later counts as outside every loop.
class LoopForest {
public:
  LoopForest(const Function& function, const DominatorTree& tree);
  LoopForest(const LoopForest&) = delete;
  LoopForest& operator=(const LoopForest&) = delete;

  /// The innermost, or null.
  const Loop* loopOf(const Block* block) const {
    return block->id() < loopOf_.size() ? loopOf_[block->id()] : nullptr;
  }
  unsigned depthOf(const Block* block) const { return loopOf(block) ? loopOf(block)->depth() : 0; }
  bool isHeader(const Block* block) const { return loopOf(block) && loopOf(block)->header() == block; }
  /// Each loop before those inside it.
  std::span<const Loop* const> outerFirst() const { return preorder_; }
  std::vector<const Loop*> innerFirst() const { return {preorder_.rbegin(), preorder_.rend()}; }

  /// Makes a new block count as inside `loop`, which may be null, without adding it to any loop's list.
  void adopt(const Block* block, const Loop* loop) {
    adoptNewBlocks(block->id() + 1, nullptr);
    loopOf_[block->id()] = const_cast<Loop*>(loop);
  }
  void adoptNewBlocks(size_t blockIdLimit, const Loop* loop) {
    loopOf_.resize(std::max(blockIdLimit, loopOf_.size()), const_cast<Loop*>(loop));
  }

  /// Set by `simplifyLoops`, once it has seen that every loop has the simple form.
  bool areAllSimple = false;

private:
  void discover(const DominatorTree& tree);

  std::list<Loop> loops_;
  std::vector<Loop*> loopOf_;
  std::vector<const Loop*> preorder_;
  std::vector<Block*> blocks_;
};

inline bool Loop::contains(const Block* block) const { return contains(forest_->loopOf(block)); }
inline bool Loop::containsDirectly(const Block* block) const { return forest_->loopOf(block) == this; }

} // namespace miniopt
