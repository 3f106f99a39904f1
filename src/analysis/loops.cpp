// Finds the natural loops of a function, and how they nest.
//
// 1. Discover: a block that dominates one of its predecessors is a header. Walking back from those
//    predecessors to it gives the loop's blocks.
// 2. Number the loops in preorder, so that "is inside" is a comparison of numbers.
// 3. Sort the blocks by their loop's number, so that each loop's blocks are one slice of one list.
#include "analysis/loops.h"

#include "support/hash_map.h"

#include <algorithm>
#include <ranges>

namespace miniopt {
namespace {

void pushReachableSources(const Block* block, const DominatorTree& tree, std::vector<Block*>& pending) {
  for (Block* source : block->predecessors())
    if (tree.isReachable(source)) pending.push_back(source);
}

void pushLatches(const Block* header, const DominatorTree& tree, std::vector<Block*>& pending) {
  for (Block* source : header->predecessors())
    if (tree.dominates(header, source)) pending.push_back(source);
}

} // namespace

size_t Loop::instructionCount() const {
  size_t count = 0;
  for (const Block* block : blocks_) count += std::ranges::distance(block->instructions());
  return count;
}

Block* Loop::preheader() const {
  Block* found = nullptr;
  for (Block* source : header_->predecessors()) {
    if (contains(source)) continue;
    if (found) return nullptr;
    found = source;
  }
  return found->terminator()->is(Opcode::Br) ? found : nullptr;
}

Block* Loop::latch() const {
  Block* found = nullptr;
  for (Block* source : header_->predecessors()) {
    if (!contains(source)) continue;
    if (found) return nullptr;
    found = source;
  }
  return found;
}

SmallVector<Block*, 4> Loop::exitingBlocks() const {
  SmallVector<Block*, 4> exiting;
  for (Block* block : blocks_)
    if (std::ranges::any_of(block->successors(), [&](const Block* next) { return !contains(next); }))
      exiting.push_back(block);
  return exiting;
}

SmallVector<Block*, 4> Loop::exitBlocks() const {
  SmallVector<Block*, 4> exits;
  // Most loops have one exit, and then the set never allocates.
  HashSet<const Block*> later;
  for (const Block* block : blocks_) {
    for (Block* next : block->successors()) {
      if (contains(next)) continue;
      const bool isNew = exits.empty() || (next != exits[0] && later.insert(next).second);
      if (isNew) exits.push_back(next);
    }
  }
  return exits;
}

/// Inner loops are found first. Walking back from a latch steps over each of them in one go.
void LoopForest::discover(const DominatorTree& tree) {
  std::vector<Block*> pending;
  // For each loop, one around it that is known so far, or itself. By the order of discovery, which `number_`
  // holds for now.
  std::vector<Loop*> outermost;
  for (Block* header : std::views::reverse(tree.preorder())) {
    pushLatches(header, tree, pending);
    if (pending.empty()) continue;
    Loop* loop = &loops_.emplace_back();
    outermost.push_back(loop);
    loopOf_[header->id()] = loop;
    loop->forest_ = this;
    loop->header_ = header;
    loop->number_ = loops_.size() - 1;
    while (!pending.empty()) {
      Block* block = pending.back();
      pending.pop_back();
      Loop* inner = loopOf_[block->id()];
      if (!inner) {
        loopOf_[block->id()] = loop;
        pushReachableSources(block, tree, pending);
        continue;
      }
      // Climb to the outermost loop around the block, and leave a short cut at each one on the way.
      while (outermost[inner->number_] != inner) {
        Loop* around = outermost[inner->number_];
        outermost[inner->number_] = loop;
        inner = around;
      }
      if (inner == loop) continue;
      inner->parent_ = loop;
      outermost[inner->number_] = loop;
      loop->endNumber_ += inner->endNumber_;
      loop->height_ = std::max(loop->height_, inner->height_ + 1);
      pushReachableSources(inner->header_, tree, pending);
    }
  }
}

LoopForest::LoopForest(const Function& function, const DominatorTree& tree)
    : loopOf_(function.blockIdLimit()) {
  discover(tree);
  if (loops_.empty()) return;
  // So far `endNumber_` is how many loops each one spans. Outer loops, found last, are numbered first.
  preorder_.resize(loops_.size());
  std::vector<uint32_t> nextInside(loops_.size());
  uint32_t nextOutermost = 0;
  for (auto loop = loops_.rbegin(); loop != loops_.rend(); ++loop) {
    uint32_t& next = loop->parent_ ? nextInside[loop->parent_->number_] : nextOutermost;
    loop->number_ = next;
    next += loop->endNumber_;
    loop->endNumber_ = next;
    loop->depth_ = loop->parent_ ? loop->parent_->depth_ + 1 : 1;
    nextInside[loop->number_] = loop->number_ + 1;
    preorder_[loop->number_] = &*loop;
  }

  // The sort is stable, so a header stays in front of the blocks that it dominates.
  std::ranges::copy_if(tree.preorder(), std::back_inserter(blocks_),
                       [&](const Block* block) { return loopOf(block) != nullptr; });
  const auto numberOf = [&](const Block* block) { return loopOf(block)->number_; };
  std::ranges::stable_sort(blocks_, {}, numberOf);
  for (Loop& loop : loops_)
    loop.blocks_ = {std::ranges::lower_bound(blocks_, loop.number_, {}, numberOf),
                    std::ranges::lower_bound(blocks_, loop.endNumber_, {}, numberOf)};
}

} // namespace miniopt
