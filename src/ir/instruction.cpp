#include "ir/function.h"
#include "support/check.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// LLVM knows which intrinsics of a GPU are convergent, even if their declaration does not say so.
bool mayBeConvergentUnsaid(const Function& callee) {
  if (!callee.isIntrinsic() || callee.has(Attr::Speculatable)) return false;
  const std::string_view family = callee.name().substr(0, callee.name().find('.', 5));
  return isOneOf(family, "llvm.amdgcn llvm.dx llvm.nvvm llvm.r600 llvm.spv");
}

} // namespace

void Instruction::unlink() {
  if (!block_) return;
  (previous_ ? previous_->next_ : block_->first_) = next_;
  (next_ ? next_->previous_ : block_->last_) = previous_;
  if (DebugRecordList records = takeRecords(); !records.empty()) {
    if (next_) {
      next_->prependRecords(records);
    } else if (previous_ && previous_->isTerminator()) {
      // It replaces this one, so no further instruction will come to take them.
      records.append(previous_->takeRecords());
      previous_->prependRecords(records);
    } else {
      records.append(block_->trailingRecords_);
      block_->trailingRecords_ = records;
    }
  }
  --function()->instructionCount_;
  function()->knowsGlobalOperands_ = false;
  block_ = nullptr;
}

void Instruction::link(Block* block, Instruction* before) {
  block_ = block;
  next_ = before;
  previous_ = std::exchange(before ? before->previous_ : block->last_, this);
  (previous_ ? previous_->next_ : block->first_) = this;
  ++function()->instructionCount_;
  function()->knowsGlobalOperands_ = false;
  if (!before && !isPhi(this)) prependRecords(std::exchange(block->trailingRecords_, {}));

  if (!block->ordered_) return;
  const uint32_t low = previous_ ? previous_->order_ : 0;
  const uint32_t high = next_ ? next_->order_ : UINT32_MAX;
  // Insertions tend to follow each other forwards, so leave most of the gap ahead.
  order_ = low + std::clamp<uint32_t>((high - low) / 64, 1, 1U << 12);
  block->ordered_ = high - low > 1;
}

void Instruction::moveBefore(Instruction* position) {
  if (position == this) return;
  unlink();
  link(position->block_, position);
}

void Instruction::moveToEnd(Block* block) {
  unlink();
  link(block, nullptr);
}

void Instruction::erase() {
  dropOperands();
  MINIOPT_CHECK(isUnused() && !isErased());
  function()->erased_.push_back(this);
  unlink();
}

void Instruction::replaceAndErase(Value* replacement) {
  function()->replaceAllUses(this, replacement);
  erase();
}

void Instruction::swapOperands(unsigned first, unsigned second) {
  Value* value = operand(first);
  setOperand(first, operand(second));
  setOperand(second, value);
}

void Instruction::dropOperands() {
  for (Use& use : operandUses()) use.set(nullptr);
}

void Instruction::addLabelled(Value* value, Value* label) {
  if (operandCount_ == operandCapacity_) function()->growOperands(this, 2 * operandCapacity_ + 2);
  if (extras_) setAttachment("prof", nullptr); // A switch has one weight for each successor.
  labels_[operandCount_] = label;
  setOperand(operandCount_++, value);
}

void Instruction::removeLabelled(unsigned index) {
  if (extras_) setAttachment("prof", nullptr);
  const unsigned last = --operandCount_;
  labels_[index] = labels_[last];
  setOperand(index, operand(last));
  setOperand(last, nullptr);
  // A copy made by the inliner may still name a block of the callee, which other threads are reading.
  if (isPhi(this) && block_ && incomingBlock(index)->function() == function())
    incomingBlock(index)->likelyPhiIndex_ = index;
}

unsigned Instruction::incomingIndex(const Block* block) const {
  const unsigned index = std::find(labels_, labels_ + operandCount_, block) - labels_;
  MINIOPT_CHECK(index < operandCount_);
  return index;
}

unsigned Instruction::anyIncomingIndex(const Block* block) const {
  const unsigned likely = block->likelyPhiIndex_;
  return likely < operandCount_ && labels_[likely] == block ? likely : incomingIndex(block);
}

const Signature* Instruction::calleeSignature() const {
  const Function* target = directCallee();
  if (!target) return nullptr;
  return hasFlag(flag::CalleeDone) && target->inferred.signature ? target->inferred.signature
                                                                 : &target->signature();
}

bool Instruction::callHas(Attr attribute) const {
  if (signature_->function.has(attribute)) return true;
  const Signature* target = calleeSignature();
  if (!target) {
    // A call of another type cannot count on the callee's promises, but must respect its restrictions.
    const bool restricts =
        attribute == Attr::ReturnsTwice || attribute == Attr::NoDuplicate || attribute == Attr::Convergent;
    const Function* function = restricts ? callee()->as<Function>() : nullptr;
    return function && function->has(attribute);
  }
  return target->function.has(attribute) ||
         (attribute == Attr::Convergent && mayBeConvergentUnsaid(*directCallee()));
}

bool Instruction::argumentHas(unsigned index, Attr attribute) const {
  if (signature_->parameters[index].has(attribute)) return true;
  const Signature* target = calleeSignature();
  return target && index < target->parameters.size() && target->parameters[index].has(attribute);
}

Instruction::Extras& Instruction::extras() {
  if (!extras_) extras_ = function()->arena_.make<Extras>();
  return *extras_;
}

void Instruction::setAtomicity(const Atomicity& atomicity) {
  extras().atomicity = function()->arena_.make<Atomicity>(atomicity);
}

void Instruction::setAttachments(std::span<const Attachment> attachments) {
  if (extras_ || !attachments.empty()) extras().attachments = function()->arena_.copyArray(attachments);
}

void Instruction::setAttachment(std::string_view name, const MetadataNode* node) {
  if (attachment(name) == node) return;
  SmallVector<Attachment> changed;
  for (const Attachment& old : attachments())
    if (old.name != name) changed.push_back(old);
  if (node) changed.push_back({name, node});
  setAttachments(changed);
}

void Instruction::prependRecords(DebugRecordList records) {
  if (records.empty()) return;
  records.append(extras().records);
  extras_->records = records;
}

} // namespace miniopt
