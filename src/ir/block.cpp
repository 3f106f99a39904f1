#include "ir/function.h"
#include "support/check.h"

namespace miniopt {

void Block::unlink() {
  if (!placed_) return;
  (previous_ ? previous_->next_ : function_->firstBlock_) = next_;
  (next_ ? next_->previous_ : function_->lastBlock_) = previous_;
  placed_ = false;
  function_->changes_.noteEdgeEdit();
}

void Block::moveAfter(Block* position) {
  if (position == this) return;
  unlink();
  previous_ = position;
  next_ = std::exchange(position ? position->next_ : function_->firstBlock_, this);
  (next_ ? next_->previous_ : function_->lastBlock_) = this;
  placed_ = true;
  function_->changes_.noteEdgeEdit();
}

void Block::moveToEnd() { moveAfter(function_->lastBlock_); }

void Block::erase() {
  for (Instruction* instruction : instructions()) instruction->dropOperands();
  for (Instruction* instruction : instructions()) instruction->erase();
  MINIOPT_CHECK(isUnused() && !addressTaken_);
  unlink();
}

Instruction* Block::firstNonPhi() const {
  Instruction* instruction = first_;
  while (instruction && isPhi(instruction)) instruction = instruction->next();
  return instruction;
}

Instruction* Block::firstInsertionPoint() const {
  Instruction* instruction = firstNonPhi();
  return miniopt::isExceptionPad(instruction->opcode()) ? instruction->next() : instruction;
}

unsigned Block::predecessorCount() const {
  unsigned count = 0;
  for (const Use* use = firstUse(); use; use = use->next()) ++count;
  return count;
}

void Block::takeInstructions(Instruction* from) {
  Block* source = from->block_;
  Instruction* newLast = std::exchange(source->last_, from->previous_);
  (from->previous_ ? from->previous_->next_ : source->first_) = nullptr;
  from->previous_ = std::exchange(last_, newLast);
  (from->previous_ ? from->previous_->next_ : first_) = from;
  for (Instruction* moved = from; moved; moved = moved->next_) moved->block_ = this;
  from->prependRecords(std::exchange(trailingRecords_, {}));
  ordered_ = false;
  function_->changes_.noteEdgeEdit();
}

void Block::renumberInstructions() {
  // Gaps let most insertions keep the numbering valid.
  const uint32_t gap = std::max<uint32_t>(1, UINT32_MAX / 2 / (function_->instructionCount_ + 1));
  uint32_t order = 0;
  for (Instruction* instruction = first_; instruction; instruction = instruction->next_)
    instruction->order_ = order += gap;
  ordered_ = true;
}

} // namespace miniopt
