#include "ir/context_tables.h"
#include "ir/facts.h"
#include "ir/function.h"
#include "support/check.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// LLVM knows which intrinsics of a GPU are convergent, even if their declaration does not say so.
bool mayBeConvergentUnsaid(const Function& callee) {
  if (!callee.isOtherIntrinsic() || callee.has(Attr::Speculatable)) return false;
  const std::string_view family = callee.name().substr(0, callee.name().find('.', 5));
  return isOneOf(family, "llvm.amdgcn llvm.dx llvm.nvvm llvm.r600 llvm.spv");
}

/// LLVM knows that these intrinsics are `noduplicate`, even if their declaration does not say so.
bool isUniqueUnsaid(const Function& callee) {
  if (!callee.isOtherIntrinsic()) return false;
  const std::string_view name = callee.name();
  // Those of a hardware loop have a type at the end of their names.
  return name == "llvm.codeview.annotation" || name.starts_with("llvm.loop.decrement.") ||
         name.find(".loop.iterations.") != std::string_view::npos;
}

/// Those that function-attrs adds. Asking for any other saves a look at the facts.
constexpr bool mayBeInferred(Attr attribute) {
  switch (attribute) {
  case Attr::Captures:
  case Attr::NoCapture:
  case Attr::NoRecurse:
  case Attr::NoReturn:
  case Attr::NoUnwind:
  case Attr::ReadOnly:
  case Attr::WillReturn: return true;
  default: return false;
  }
}

} // namespace

void Use::set(Value* value) {
  if (value != value_ && user_->block_) {
    user_->noteChange();
    user_->noteLoss(*this);
    const bool isEdge =
        user_->isTerminator() && ((value && value->is<Block>()) || (value_ && value_->is<Block>()));
    if (isEdge) user_->function()->changes_.noteEdgeEdit();
  }
  link(value);
}

void Instruction::noteChange() {
  if (!block_) return;
  ChangeRecord& changes = function()->changes_;
  changes.noteEdit();
  stamp(changes.now());
}

void Instruction::noteAnnotation() {
  if (block_) function()->changes_.noteEdit();
}

void Instruction::noteLoss(const Use& operand) const {
  // A fresh copy may still name another function's value, and is then in no list.
  if (!operand.link_) return;
  if (auto* used = operand.get()->as<Instruction>()) used->stamp(function()->changes_.now());
}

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
  noteChange();
  if (isTerminator()) function()->changes_.noteEdgeEdit();
  block_ = nullptr;
}

void Instruction::link(Block* block, Instruction* before) {
  block_ = block;
  next_ = before;
  previous_ = std::exchange(before ? before->previous_ : block->last_, this);
  (previous_ ? previous_->next_ : block->first_) = this;
  ++function()->instructionCount_;
  noteChange();
  if (isTerminator()) function()->changes_.noteEdgeEdit();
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
  MINIOPT_CHECK(!isErased());
  for (Use& use : operandUses()) {
    noteLoss(use);
    use.link(nullptr);
  }
  MINIOPT_CHECK(isUnused());
  function()->erased_.push_back(this);
  unlink();
}

void Instruction::replaceAndErase(Value* replacement) {
  function()->replaceAllUses(this, replacement);
  erase();
}

void Instruction::swapOperands(unsigned first, unsigned second) {
  Value* value = operand(first);
  if (value != operand(second)) noteChange();
  // Exchanging two successors leaves the same edges.
  operands_[first].link(operand(second));
  operands_[second].link(value);
}

void Instruction::dropOperands() {
  for (Use& use : operandUses()) use.set(nullptr);
}

void Instruction::addLabelled(Value* value, Value* label) {
  if (operandCount_ == labelCapacity()) function()->growOperands(this, 2 * operandCount_ + 2);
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
  if (likely < operandCount_ && labels_[likely] == block) return likely;
  const unsigned index = incomingIndex(block);
  // Another function's block is left alone, as in `removeLabelled`.
  if (block_ && block->function() == function()) block->likelyPhiIndex_ = index;
  return index;
}

const Signature* Instruction::calleeSignature() const {
  const Function* target = directCallee();
  if (!target) return nullptr;
  const bool mayBeInferredAnew = target->hasBody() && context().facts().areSignaturesPending;
  const Signature* inferred =
      mayBeInferredAnew && finishedCallee(this) ? factsOf(*target).summary.signature : nullptr;
  return inferred ? inferred : &target->signature();
}

bool Instruction::callHas(Attr attribute) const {
  if (signature_->function.has(attribute)) return true;
  const Function* target = directCallee();
  if (!target) {
    // A call of another type cannot count on the callee's promises, but must respect its restrictions.
    const bool restricts =
        miniopt::isAnyOf(attribute, Attr::ReturnsTwice, Attr::NoDuplicate, Attr::Convergent);
    const Function* function = restricts ? callee()->as<Function>() : nullptr;
    return function && function->has(attribute);
  }
  if (target->has(attribute)) return true;
  if (attribute == Attr::Convergent) return mayBeConvergentUnsaid(*target);
  if (attribute == Attr::NoDuplicate) return isUniqueUnsaid(*target);
  return mayBeInferred(attribute) && calleeSignature()->function.has(attribute);
}

bool Instruction::argumentHas(unsigned index, Attr attribute) const {
  if (signature_->parameters[index].has(attribute)) return true;
  const Function* target = directCallee();
  if (!target || index >= target->valueType()->parameterCount()) return false;
  const Signature& callee = mayBeInferred(attribute) ? *calleeSignature() : target->signature();
  return callee.parameters[index].has(attribute);
}

Instruction::Extras& Instruction::extras() {
  if (!extras_) extras_ = function()->arena_.make<Extras>();
  return *extras_;
}

void Instruction::setAtomicity(const Atomicity& atomicity) {
  extras().atomicity = function()->arena_.make<Atomicity>(atomicity);
  noteChange();
}

void Instruction::setAttachments(std::span<const Attachment> attachments) {
  if (std::ranges::equal(this->attachments(), attachments)) return;
  extras().attachments = function()->arena_.copyArray(attachments);
  noteAnnotation();
  std::atomic<bool>& hasTypeTags = context().tables().hasTypeTags;
  if (!hasTypeTags && (attachment("tbaa") || attachment("tbaa.struct"))) hasTypeTags = true;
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
  noteAnnotation();
}

} // namespace miniopt
