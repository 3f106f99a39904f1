#include "transforms/utils/ssa_builder.h"

#include "ir/builder.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {

void SsaBuilder::startVariable(Type* type, Value* initial) {
  type_ = type;
  ++variable_;
  initial_ = initial;
  marked_.clear();
  stretches_.clear();
}

SsaBuilder::Mark& SsaBuilder::mark(Block* block) {
  Mark& found = marks_[block->id()];
  if (found.variable != variable_) {
    found = {.variable = variable_};
    marked_.push_back(block);
  }
  return found;
}

void SsaBuilder::define(Block* block, Value* value) {
  if (tree_.isReachable(block)) mark(block).atEnd = value;
}

void SsaBuilder::findJoins() {
  if (!frontiers_) frontiers_ = dominanceFrontiers(function_, tree_);
  for (size_t next = 0; next < marked_.size(); ++next)
    for (Block* join : (*frontiers_)[marked_[next]->id()]) mark(join).isJoin = true;

  std::ranges::sort(marked_, {}, [&](const Block* block) { return tree_.position(block); });
  stretches_.push_back({0, nullptr});
  SmallVector<Block*, 16> open{nullptr};
  const auto closeUpTo = [&](uint32_t position) {
    while (open.back() && tree_.endOfSubtree(open.back()) <= position) {
      const uint32_t end = tree_.endOfSubtree(open.back());
      open.pop_back();
      stretches_.push_back({end, open.back()});
    }
  };
  for (Block* block : marked_) {
    closeUpTo(tree_.position(block));
    stretches_.push_back({tree_.position(block), open.emplace_back(block)});
  }
  closeUpTo(UINT32_MAX);
}

Value* SsaBuilder::valueAtStart(Block* block) {
  if (!tree_.isReachable(block) || block->isEntry()) return initial_;
  if (stretches_.empty()) findJoins();
  Mark& here = marks_[block->id()];
  if (here.variable != variable_ || !here.isJoin) return valueAtEnd(tree_.parent(block));
  if (!here.phi) here.phi = phis_.emplace_back(IRBuilder(block).createPhi(type_, block->predecessorCount()));
  return here.phi;
}

Value* SsaBuilder::valueAtEnd(Block* block) {
  if (!tree_.isReachable(block)) return initial_;
  if (stretches_.empty()) findJoins();
  Block* nearest =
      std::prev(std::ranges::upper_bound(stretches_, tree_.position(block), {}, &Stretch::start))->block;
  if (!nearest) return initial_;
  Value* value = marks_[nearest->id()].atEnd;
  if (!value) return valueAtStart(nearest);
  return value->is(Opcode::Store) ? value->as<Instruction>()->storedValue() : value;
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
