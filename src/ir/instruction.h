#pragma once

#include "ir/attributes.h"
#include "ir/change_record.h"
#include "ir/constant.h"
#include "ir/metadata.h"

namespace miniopt {

enum class Ordering : uint8_t {
  NotAtomic,
  Unordered,
  Monotonic,
  Acquire,
  Release,
  AcquireRelease,
  Sequential
};
inline constexpr std::string_view OrderingNames[] = {"",        "unordered", "monotonic", "acquire",
                                                     "release", "acq_rel",   "seq_cst"};

struct Atomicity {
  Ordering ordering = Ordering::NotAtomic;
  Ordering onFailure = Ordering::NotAtomic; ///< Of a cmpxchg.
  std::string_view operation;               ///< Of an atomicrmw.
  std::string_view scope;                   ///< The name in `syncscope("...")`.
};

/// A run of operands, seen as values of type T.
template <class T>
class OperandRange {
public:
  class iterator {
  public:
    using value_type = T*;
    using difference_type = std::ptrdiff_t;

    explicit iterator(const Use* use = nullptr) : use_(use) {}
    T* operator*() const { return static_cast<T*>(use_->get()); }
    iterator& operator++() { return *this = iterator(use_ + 1); }
    iterator operator++(int) { return iterator(use_++); }
    bool operator==(const iterator&) const = default;

  private:
    const Use* use_;
  };

  explicit OperandRange(std::span<const Use> uses) : uses_(uses) {}
  iterator begin() const { return iterator(uses_.data()); }
  iterator end() const { return iterator(uses_.data() + uses_.size()); }
  size_t size() const { return uses_.size(); }
  T* operator[](size_t index) const { return static_cast<T*>(uses_[index].get()); }

private:
  std::span<const Use> uses_;
};

/// Every instruction is this one struct. Create one with an IRBuilder.
///
///   store          value, address                  call         callee, arguments, bundle operands
///   br, condbr     [condition,] successors         invoke       as call, then normal and unwind block
///   switch         value, default, case blocks     alloca       [element count]
///   phi            incoming values                 extractvalue aggregate, constant indices
///
/// A phi's blocks and a switch's case values stand beside the operands, and are not uses.
class Instruction : public LocalValue {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Instruction; }

  // --- Place

  Block* block() const { return block_; }
  Function* function() const;
  Instruction* next() const { return next_; }
  Instruction* previous() const { return previous_; }
  /// An erased instruction may still be asked this, and for its id, until the pass ends.
  bool isErased() const { return !block_; }
  /// For two instructions of one block.
  bool comesBefore(const Instruction* other) const;

  /// It is new, has moved past another, has another operand or qualifier, or has lost a use. Metadata and
  /// debug records do not count, since `-g` must not change the code.
  bool isChangedSince(Moment moment) const { return changedAt_ >= moment; }
  /// It is a copy of what needed no second look. That lasts until it changes.
  bool isSettledCopy() const { return isSettledCopy_; }
  void markAsSettledCopy() { isSettledCopy_ = true; }

  /// Both also place a new instruction. Debug records stay where they were.
  void moveBefore(Instruction* position);
  void moveToEnd(Block* block);
  /// It must be unused.
  void erase();
  void replaceAndErase(Value* replacement);

  // --- Operands

  unsigned operandCount() const { return operandCount_; }
  Value* operand(unsigned index) const { return operands_[index].get(); }
  void setOperand(unsigned index, Value* value) { operands_[index].set(value); }
  std::span<Use> operandUses() const { return {operands_, operandCount_}; }
  OperandRange<Value> operands(unsigned first = 0) const {
    return OperandRange<Value>(operandUses().subspan(first));
  }
  void swapOperands(unsigned first, unsigned second);
  void dropOperands();

  // --- Qualifiers

  /// To another opcode that takes the same operands and gives the same type.
  void setOpcode(Opcode opcode) { change(opcode_, opcode); }
  Flags flags() const { return flags_; }
  bool hasFlag(Flags any) const { return (flags_ & any) != 0; }
  void addFlags(Flags flags) { change(flags_, flags_ | flags); }
  /// Reaches only `flag::Optional`. The others, such as `volatile`, are part of what the instruction does.
  void dropPromises(Flags flags = flag::Optional) { change(flags_, flags_ & ~(flags & flag::Optional)); }
  Predicate predicate() const { return predicate_; }
  void setPredicate(Predicate predicate) { change(predicate_, predicate); }

  // --- Memory

  /// 0 if none was written.
  uint64_t alignment() const { return alignmentCode_ == 0 ? 0 : uint64_t{1} << (alignmentCode_ - 1); }
  void setAlignment(uint64_t bytes) { change(alignmentCode_, static_cast<uint8_t>(std::bit_width(bytes))); }
  /// What an alloca holds, or what a getelementptr steps over.
  Type* sourceType() const { return sourceType_->bare(); }
  Type* spelledSourceType() const { return sourceType_; }
  void setSourceType(Type* type) { change(sourceType_, type); }
  /// Of a load, store, cmpxchg, atomicrmw or va_arg.
  Value* address() const { return operand(is(Opcode::Store) ? 1 : 0); }
  Value* storedValue() const { return operand(0); }
  /// What a load reads or a store writes.
  Type* accessType() const { return is(Opcode::Store) ? storedValue()->type() : type(); }
  /// A load or store that is neither volatile nor atomic.
  bool isPlainAccess() const {
    return (is(Opcode::Load) || is(Opcode::Store)) && !hasFlag(flag::Volatile | flag::Atomic);
  }
  Atomicity atomicity() const { return extras_ && extras_->atomicity ? *extras_->atomicity : Atomicity(); }
  void setAtomicity(const Atomicity& atomicity);

  // --- Control flow

  bool isTerminator() const { return miniopt::isTerminator(opcode_); }
  Value* condition() const { return operand(0); }
  OperandRange<Block> successors() const {
    return OperandRange<Block>(operandUses().subspan(firstSuccessorIndex()));
  }
  unsigned successorCount() const { return operandCount_ - firstSuccessorIndex(); }
  Block* successor(unsigned index) const;
  /// Leaves phis alone.
  void setSuccessor(unsigned index, Block* block);

  /// Case `i` leads to successor `i + 1`; successor 0 is the default.
  unsigned caseCount() const { return operandCount_ - 2; }
  Constant* caseValue(unsigned index) const { return static_cast<Constant*>(labels_[index + 2]); }
  void setCaseValue(unsigned index, Constant* value) { change<Value*>(labels_[index + 2], value); }
  void addCase(Constant* value, Block* destination);
  /// The last case takes its place.
  void removeCase(unsigned index) { removeLabelled(index + 2); }

  // --- Phis, with one entry for each edge

  Block* incomingBlock(unsigned index) const;
  void setIncomingBlock(unsigned index, Block* block);
  /// The first entry for that block, which must have one.
  unsigned incomingIndex(const Block* block) const;
  /// Not always the first of the block's entries, but mostly found without a search.
  unsigned anyIncomingIndex(const Block* block) const;
  Value* incomingValue(const Block* block) const { return operand(incomingIndex(block)); }
  void addIncoming(Value* value, Block* block);
  /// The last entry takes its place.
  void removeIncoming(unsigned index) { removeLabelled(index); }

  // --- Calls

  bool isCall() const { return info(opcode_).shape == Shape::Call; }
  Value* callee() const { return operand(0); }
  /// The callee, if it is a function of the type that the call expects.
  Function* directCallee() const;
  /// For any instruction.
  bool callsIntrinsic() const;
  const Signature& signature() const { return *signature_; }
  void setSignature(const Signature* interned) { change(signature_, interned); }
  unsigned argumentCount() const { return signature_->parameters.size(); }
  Value* argument(unsigned index) const { return operand(index + 1); }
  OperandRange<Value> arguments() const {
    return OperandRange<Value>(operandUses().subspan(1, argumentCount()));
  }
  /// The direct callee's, with what may be known of it here; null if the call is not direct.
  const Signature* calleeSignature() const;
  /// On the call or on its callee.
  bool callHas(Attr attribute) const;
  bool argumentHas(unsigned index, Attr attribute) const;

  // --- Metadata

  const MetadataNode* location() const { return location_; }
  void setLocation(const MetadataNode* location) {
    if (std::exchange(location_, location) != location) noteAnnotation();
  }
  /// All but `!dbg`.
  std::span<const Attachment> attachments() const {
    return extras_ ? extras_->attachments : std::span<const Attachment>();
  }
  const MetadataNode* attachment(std::string_view name) const { return findAttachment(attachments(), name); }
  /// A null node removes the attachment.
  void setAttachment(std::string_view name, const MetadataNode* node);
  void setAttachments(std::span<const Attachment> attachments);

  /// The debug records that come just before this instruction.
  DebugRecordList records() const { return extras_ ? extras_->records : DebugRecordList(); }
  DebugRecordList takeRecords() {
    if (records().empty()) return {};
    noteAnnotation();
    return std::exchange(extras_->records, {});
  }
  void prependRecords(DebugRecordList records);

private:
  friend class Block;
  friend class Function;
  friend class Use;

  /// What most instructions do not have.
  struct Extras {
    std::span<const Attachment> attachments;
    DebugRecordList records;
    const Atomicity* atomicity = nullptr;
  };

  Instruction(Opcode opcode, Type* type) : LocalValue(ValueKind::Instruction, type) { opcode_ = opcode; }
  void noteChange();
  void stamp(Moment now) {
    changedAt_ = now;
    isSettledCopy_ = false;
  }
  void noteAnnotation();
  /// Stamps what the operand has been until now.
  void noteLoss(const Use& operand) const;
  template <class T>
  void change(T& field, T value) {
    if (std::exchange(field, value) != value) noteChange();
  }
  /// How many operands a phi or switch has room for. It stands just before the labels.
  size_t labelCapacity() const { return std::bit_cast<size_t>(labels_[-1]); }
  unsigned firstSuccessorIndex() const;
  void addLabelled(Value* value, Value* label);
  void removeLabelled(unsigned index);
  void unlink();
  void link(Block* block, Instruction* before);
  Extras& extras();

  Block* block_ = nullptr;
  Instruction* previous_ = nullptr;
  Instruction* next_ = nullptr;
  Use* operands_ = nullptr;
  uint32_t operandCount_ = 0;
  Moment changedAt_ = {};
  uint8_t sizeClass_ = 0; ///< How many operands fit behind it in memory, as far as recycling cares.
  bool isSettledCopy_ = false;
  uint32_t order_ = 0; ///< Increases along the block, while the block says so.
  Flags flags_ = 0;
  union {
    Type* sourceType_ = nullptr;
    const Signature* signature_;
    Value** labels_; ///< One for each operand of a phi or switch.
  };
  const MetadataNode* location_ = nullptr;
  Extras* extras_ = nullptr;
};

static_assert(sizeof(Instruction) <= 112 && sizeof(Use) <= 32, "memory use and speed follow these sizes");

inline Instruction* Value::as(Opcode opcode) {
  return is(opcode) ? static_cast<Instruction*>(this) : nullptr;
}
inline const Instruction* Value::as(Opcode opcode) const {
  return is(opcode) ? static_cast<const Instruction*>(this) : nullptr;
}
inline unsigned Use::operandIndex() const { return this - user_->operandUses().data(); }

inline unsigned Instruction::firstSuccessorIndex() const {
  switch (opcode_) {
  case Opcode::Br: return 0;
  case Opcode::Invoke: return operandCount_ - 2;
  case Opcode::CallBr: {
    unsigned index = 1 + argumentCount();
    for (const OperandBundle& bundle : signature_->bundles) index += bundle.operandCount;
    return index;
  }
  default: return isTerminator() && operandCount_ != 0 ? 1 : operandCount_;
  }
}

} // namespace miniopt
