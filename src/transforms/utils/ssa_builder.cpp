#include "transforms/utils/ssa_builder.h"

#include "ir/builder.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Not a limit: definitions that nest deeper only cost an allocation.
constexpr unsigned UsualNesting = 16;

} // namespace

void SsaBuilder::startVariable(Type* type, Value* initial) {
  type_ = type;
  ++variable_;
  initial_ = initial;
  marked_.clear();
  stretches_.clear();
}

SsaBuilder::Mark& SsaBuilder::mark(Block* block) {
  Mark& found = marks_[block];
  if (found.variable != variable_) {
    found = {.variable = variable_};
    marked_.push_back(block);
  }
  return found;
}

void SsaBuilder::define(Block* block, Value* value) {
  if (tree_.isReachable(block)) mark(block).atEnd = value;
}

void SsaBuilder::prepareForQuestions() {
  markJoins();
  divideIntoStretches();
}

void SsaBuilder::markJoins() {
  if (!frontiers_) frontiers_ = dominanceFrontiers(function_, tree_);
  // A join is added to `marked_`, so its own frontier gets a turn too.
  for (size_t next = 0; next < marked_.size(); ++next)
    for (Block* join : (*frontiers_)[marked_[next]->id()]) mark(join).isJoin = true;
}

/// In preorder, the blocks that one block dominates follow it without a gap. So the nearest marked dominator
/// changes only where the subtree of a marked block begins or ends, and a binary search can find it.
void SsaBuilder::divideIntoStretches() {
  std::ranges::sort(marked_, {}, [&](const Block* block) { return tree_.position(block); });
  stretches_.push_back({0, nullptr});
  // The marked blocks whose subtrees have begun and not ended, on top of a null for "none".
  SmallVector<Block*, UsualNesting> open{nullptr};
  const auto closeUpTo = [&](uint32_t position) {
    while (open.back() && tree_.endOfSubtree(open.back()) <= position) {
      const uint32_t end = tree_.endOfSubtree(open.back());
      open.pop_back();
      stretches_.push_back({end, open.back()});
    }
  };
  for (Block* block : marked_) {
    closeUpTo(tree_.position(block));
    open.push_back(block);
    stretches_.push_back({tree_.position(block), block});
  }
  closeUpTo(UINT32_MAX);
}

/// It may be the block itself.
Block* SsaBuilder::nearestMarkedDominator(const Block* block) const {
  const auto nextStretch = std::ranges::upper_bound(stretches_, tree_.position(block), {}, &Stretch::start);
  return std::prev(nextStretch)->block;
}

Value* SsaBuilder::valueAtStart(Block* block) {
  if (!tree_.isReachable(block) || block->isEntry()) return initial_;
  if (stretches_.empty()) prepareForQuestions();
  Mark& here = marks_[block];
  const bool isJoin = here.variable == variable_ && here.isJoin;
  if (!isJoin) return valueAtEnd(tree_.parent(block));
  if (!here.phi) {
    here.phi = IRBuilder(block).createPhi(type_, block->predecessorCount());
    phis_.push_back(here.phi);
  }
  return here.phi;
}

Value* SsaBuilder::valueAtEnd(Block* block) {
  if (!tree_.isReachable(block)) return initial_;
  if (stretches_.empty()) prepareForQuestions();
  Block* nearest = nearestMarkedDominator(block);
  if (!nearest) return initial_;
  Value* definition = marks_[nearest].atEnd;
  // A marked block without a definition is a join.
  if (!definition) return valueAtStart(nearest);
  if (const Instruction* store = definition->as(Opcode::Store)) return store->storedValue();
  return definition;
}

void SsaBuilder::finishVariable() {
  SmallVector<Block*> sources;
  // Filling in one phi may call for another.
  for (; firstUnfinished_ < phis_.size(); ++firstUnfinished_) {
    Instruction* phi = phis_[firstUnfinished_];
    sources.assign(phi->block()->predecessors().begin(), phi->block()->predecessors().end());
    std::ranges::sort(sources, {}, &Block::id);
    for (Block* source : sources) phi->addIncoming(valueAtEnd(source), source);
  }
}

} // namespace miniopt
