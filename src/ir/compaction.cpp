// Moves a function's body to a fresh arena. Most of what a frontend writes is gone after the first passes,
// and an arena cannot give single instructions back.
#include "ir/function.h"

namespace miniopt {

class Function::Mover {
public:
  explicit Mover(Function& function)
      : function_(function), arena_(function.arena_), values_(function.valueIdLimit_),
        blocks_(function.blockIdLimit_) {}

  void run() {
    const NodeRange<Block> oldBlocks = function_.blocks();
    function_.firstBlock_ = function_.lastBlock_ = nullptr;
    function_.valueIdLimit_ = function_.instructionCount_ = 0;
    function_.recycled_ = {};
    const uint32_t nextNumber = function_.nextNumber_;

    function_.arguments_ = arena_.copyArray(function_.arguments_);
    for (Argument*& argument : function_.arguments_) argument = copyOf(argument);
    for (const Block* block : oldBlocks) copy(block);
    // Only now does everything exist that an operand can name.
    for (const Block* block : oldBlocks)
      for (const Instruction* old : block->instructions())
        connect(old, values_[old->id()]->as<Instruction>());
    for (AddressedBlock& addressed : function_.addressedBlocks_)
      addressed.block = blocks_[addressed.block->id()];
    function_.nextNumber_ = nextNumber;
  }

private:
  Value* moved(Value* old) const {
    if (!old || !old->is<LocalValue>()) return old;
    return old->is<Block>() ? blocks_[old->id()] : values_[old->id()];
  }

  void copyIdentity(const LocalValue* old, LocalValue* copy) const {
    copy->setNumber(old->number());
    copy->setOffset(old->offset());
    function_.setName(copy, old->name(), old->hasInputName() ? NameOrigin::Input : NameOrigin::Pass);
  }

  Argument* copyOf(const Argument* old) {
    auto* copy = arena_.make<Argument>(&function_, old->spelledType(), old->index());
    copy->id_ = function_.valueIdLimit_++;
    copyIdentity(old, copy);
    values_[old->id()] = copy;
    return copy;
  }

  void copy(const Block* old) {
    auto* block = blocks_[old->id()] = arena_.make<Block>(&function_, old->type());
    block->id_ = old->id();
    block->addressTaken_ = old->addressTaken_;
    copyIdentity(old, block);
    block->moveToEnd();
    for (const Instruction* original : old->instructions()) {
      Instruction* instruction = function_.cloneWithoutOperands(original);
      copyIdentity(original, instruction);
      instruction->moveToEnd(block);
      instruction->setAttachments(original->attachments());
      values_[original->id()] = instruction;
    }
  }

  void connect(const Instruction* old, Instruction* copy) const {
    for (unsigned index = 0; index < old->operandCount(); ++index) {
      copy->operands_[index].link(moved(old->operand(index)));
      if (isPhi(old)) copy->setIncomingBlock(index, blocks_[old->incomingBlock(index)->id()]);
    }
    DebugRecordList records;
    old->records().forEach([&](const DebugRecord& original) {
      DebugRecord* record = function_.createRecord(original, original.values);
      for (Value*& value : record->values) value = moved(value);
      record->address = moved(record->address);
      records.append(DebugRecordList(record));
    });
    copy->prependRecords(records);
    copy->changedAt_ = old->changedAt_;
    copy->isSettledCopy_ = old->isSettledCopy_;
  }

  Function& function_;
  Arena& arena_;
  std::vector<LocalValue*> values_; ///< The copies, by the ids of the originals.
  std::vector<Block*> blocks_;
};

void Function::compact() {
  finishPass();
  // Instructions are counted, and not bytes: moving reorders the lists of uses, which shows in the output,
  // and that must not depend on the size of the host's pointers.
  const size_t enoughSpares = size_t{instructionCount_} * 3 / 5 + 6;
  size_t spares = 0;
  for (const Instruction* spare : recycled_)
    for (; spare && spares < enoughSpares; spare = spare->next_) ++spares;
  if (spares < enoughSpares) return;

  const Arena old(std::move(arena_));
  expectInstructions(instructionCount_);
  Mover(*this).run();
  editsWhenTidied_ = changes_.edits();
  edgeEditsWhenTidied_ = changes_.edgeEdits();
}

} // namespace miniopt
