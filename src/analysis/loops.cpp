#include "analysis/loops.h"

#include "support/hash_map.h"

#include <algorithm>

namespace miniopt {

size_t Loop::instructionCount() const {
  size_t count = 0;
  for (const Block* block : blocks_) count += std::ranges::distance(block->instructions());
  return count;
}

Block* Loop::preheader() const {
  Block* found = nullptr;
  for (Block* source : header_->predecessors())
    if (!contains(source) && std::exchange(found, source)) return nullptr;
  return found->terminator()->is(Opcode::Br) ? found : nullptr;
}

Block* Loop::latch() const {
  Block* found = nullptr;
  for (Block* source : header_->predecessors())
    if (contains(source) && std::exchange(found, source)) return nullptr;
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
  for (const Block* block : blocks_)
    for (Block* next : block->successors())
      if (!contains(next) && (exits.empty() || (next != exits[0] && later.insert(next).second)))
        exits.push_back(next);
  return exits;
}

/// Inner loops are found first. Walking back from a latch steps over each of them in one go.
void LoopForest::discover(const DominatorTree& tree) {
  std::vector<Block*> pending;
  std::vector<Loop*> outermost; // By the order of discovery, which `number_` holds for now.
  const auto pushSources = [&](const Block* block) {
    for (Block* source : block->predecessors())
      if (tree.isReachable(source)) pending.push_back(source);
  };
  for (size_t position = tree.preorder().size(); position-- > 0;) {
    Block* header = tree.preorder()[position];
    for (Block* source : header->predecessors())
      if (tree.dominates(header, source)) pending.push_back(source);
    if (pending.empty()) continue;
    Loop* loop = loopOf_[header->id()] = outermost.emplace_back(&loops_.emplace_back());
    loop->forest_ = this;
    loop->header_ = header;
    loop->number_ = loops_.size() - 1;
    while (!pending.empty()) {
      Block* block = pending.back();
      pending.pop_back();
      Loop* inner = loopOf_[block->id()];
      if (!inner) {
        loopOf_[block->id()] = loop;
        pushSources(block);
        continue;
      }
      while (outermost[inner->number_] != inner) inner = std::exchange(outermost[inner->number_], loop);
      if (inner == loop) continue;
      inner->parent_ = outermost[inner->number_] = loop;
      loop->endNumber_ += inner->endNumber_;
      loop->height_ = std::max(loop->height_, inner->height_ + 1);
      pushSources(inner->header_);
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
    loop->endNumber_ = next += loop->endNumber_;
    loop->depth_ = loop->parent_ ? loop->parent_->depth_ + 1 : 1;
    nextInside[loop->number_] = loop->number_ + 1;
    preorder_[loop->number_] = &*loop;
  }

  std::ranges::copy_if(tree.preorder(), std::back_inserter(blocks_),
                       [&](const Block* block) { return loopOf(block) != nullptr; });
  const auto numberOf = [&](const Block* block) { return loopOf(block)->number_; };
  std::ranges::stable_sort(blocks_, {}, numberOf);
  for (Loop& loop : loops_)
    loop.blocks_ = {std::ranges::lower_bound(blocks_, loop.number_, {}, numberOf),
                    std::ranges::lower_bound(blocks_, loop.endNumber_, {}, numberOf)};
}

} // namespace miniopt
