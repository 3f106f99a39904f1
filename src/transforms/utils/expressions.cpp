#include "transforms/utils/expressions.h"

#include "ir/effects.h"
#include "support/hash.h"

#include <algorithm>

namespace miniopt {
namespace {

bool mayBeSwapped(const Instruction* instruction) {
  return isCommutative(instruction->opcode()) || isCompare(instruction->opcode());
}

uint32_t hashOf(const Instruction* instruction, uint64_t epoch) {
  Hasher hasher(instruction->opcode(), instruction->type(), epoch);
  if (mayBeSwapped(instruction)) {
    const auto [low, high] = std::minmax({instruction->operand(0), instruction->operand(1)}, std::less());
    hasher.add(low);
    hasher.add(high);
  } else {
    hasher.add(instruction->operands());
  }
  if (isPhi(instruction)) hasher.add(instruction->block());
  return hasher.result();
}

bool computesSame(const Instruction* first, const Instruction* second) {
  if (isSameOperation(first, second) && std::ranges::equal(first->operands(), second->operands())) {
    for (unsigned index = 0; isPhi(first) && index < first->operandCount(); ++index)
      if (first->incomingBlock(index) != second->incomingBlock(index)) return false;
    return !isPhi(first) || first->block() == second->block();
  }
  return first->is(second->opcode()) && mayBeSwapped(first) && first->operand(0) == second->operand(1) &&
         first->operand(1) == second->operand(0) && first->predicate() == swapped(second->predicate());
}

} // namespace

bool isSameOperation(const Instruction* first, const Instruction* second) {
  if (!first->is(second->opcode()) || first->type() != second->type() ||
      first->operandCount() != second->operandCount())
    return false;
  if (first->predicate() != second->predicate() ||
      ((first->flags() ^ second->flags()) & ~flag::Optional) != 0)
    return false;
  if (first->isCall()) return &first->signature() == &second->signature();
  return !first->is(Opcode::GetElementPtr) || first->sourceType() == second->sourceType();
}

bool isExpression(const Instruction* instruction) {
  if (instruction->type()->isVoid() ||
      (effectsOf(instruction) & (effect::Reads | effect::Writes | effect::Pinned)) != 0)
    return false;
  // A coroutine may wake up on another thread, where even a pure call such as that for errno's address
  // differs.
  return !instruction->isCall() || !instruction->function()->has(Attr::PresplitCoroutine);
}

ExpressionTable::ExpressionTable(const Function& function, const DominatorTree& tree)
    : tree_(tree), slots_(std::bit_ceil(function.instructionCount() + 8)) {}

void ExpressionTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
  for (const Slot& slot : old) {
    size_t index = slot.hash & (slots_.size() - 1);
    while (slot.instruction && slots_[index].instruction) index = (index + 1) & (slots_.size() - 1);
    if (slot.instruction) slots_[index] = slot;
  }
}

Instruction* ExpressionTable::findOrAdd(Instruction* instruction, uint64_t epoch) {
  if (count_ * 3 > slots_.size() * 2) grow();
  const uint32_t hash = hashOf(instruction, epoch);
  for (size_t index = hash;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (!slot.instruction) {
      ++count_;
    } else if (slot.hash != hash || slot.epoch != epoch || slot.instruction->isErased() ||
               !computesSame(slot.instruction, instruction)) {
      continue;
    } else if (slot.instruction != instruction &&
               tree_.dominates(slot.instruction->block(), instruction->block())) {
      return slot.instruction;
    }
    // An entry that does not dominate this block dominates no later one either, so it can be replaced.
    slot = {instruction, epoch, hash};
    return nullptr;
  }
}

} // namespace miniopt
