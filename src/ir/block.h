#pragma once

#include "ir/instruction.h"
#include "ir/node_range.h"

namespace miniopt {

inline bool isPhi(const Instruction* instruction) { return instruction->is(Opcode::Phi); }
inline Block* blockOfUser(Use& use) { return use.user()->block(); }

/// A basic block. Its uses are the edges into it.
class Block : public LocalValue {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Block; }
  Block(Function* function, Type* labelType) : LocalValue(ValueKind::Block, labelType), function_(function) {}

  Function* function() const { return function_; }
  Block* next() const { return next_; }
  Block* previous() const { return previous_; }
  bool isEntry() const { return !previous_; }
  bool isErased() const { return !placed_; }

  /// Both also place a new block.
  void moveAfter(Block* position);
  void moveToEnd();
  /// Erases its instructions too. Nothing outside it may use them, and nothing may branch here.
  void erase();

  bool empty() const { return !first_; }
  Instruction* first() const { return first_; }
  Instruction* terminator() const { return last_; }
  NodeRange<Instruction> instructions() const { return NodeRange<Instruction>(first_); }
  NodeRange<Instruction, nullptr, true> reversed() const {
    return NodeRange<Instruction, nullptr, true>(last_);
  }
  NodeRange<Instruction, isPhi> phis() const { return NodeRange<Instruction, isPhi>(first_); }
  bool hasPhis() const { return first_ && isPhi(first_); }
  Instruction* firstNonPhi() const;
  /// The first instruction that others may be put before. Null in a block that holds only a catchswitch.
  Instruction* firstInsertionPoint() const;
  bool isExceptionPad() const { return miniopt::isExceptionPad(firstNonPhi()->opcode()); }

  /// One for each edge, so a block may come twice.
  UseRange<blockOfUser> predecessors() const { return UseRange<blockOfUser>(firstUse()); }
  OperandRange<Block> successors() const { return last_->successors(); }
  unsigned predecessorCount() const;
  /// The source of the only edge into this block, or null.
  Block* singlePredecessor() const { return hasOneUse() ? firstUse()->user()->block() : nullptr; }

  /// A `blockaddress` names it, so it must stay.
  bool isAddressTaken() const { return addressTaken_; }

  /// Moves `from` and all that follows it in its block to the end of this one, debug records included.
  void takeInstructions(Instruction* from);
  /// They come to stand before the next instruction that is added at the end.
  void appendRecords(DebugRecordList records) { trailingRecords_.append(records); }

private:
  friend class Function;
  friend class Instruction;

  void unlink();
  void renumberInstructions();

  Function* function_;
  Block* previous_ = nullptr;
  Block* next_ = nullptr;
  Instruction* first_ = nullptr;
  Instruction* last_ = nullptr;
  DebugRecordList trailingRecords_;
  bool placed_ = false;
  bool ordered_ = true;
  bool addressTaken_ = false;
  /// The entry that a phi last gave or found for this block, which spares a search of phis with thousands.
  mutable uint32_t likelyPhiIndex_ = 0;
};

inline Function* Instruction::function() const { return block_->function(); }
inline Block* Instruction::successor(unsigned index) const { return successors()[index]; }
inline void Instruction::setSuccessor(unsigned index, Block* block) {
  setOperand(firstSuccessorIndex() + index, block);
}
inline Block* Instruction::incomingBlock(unsigned index) const { return static_cast<Block*>(labels_[index]); }
inline void Instruction::setIncomingBlock(unsigned index, Block* block) {
  change<Value*>(labels_[index], block);
  block->likelyPhiIndex_ = index;
}
inline void Instruction::addIncoming(Value* value, Block* block) {
  block->likelyPhiIndex_ = operandCount_;
  addLabelled(value, block);
}
inline void Instruction::addCase(Constant* value, Block* destination) { addLabelled(destination, value); }

inline bool Instruction::comesBefore(const Instruction* other) const {
  if (!block_->ordered_) block_->renumberInstructions();
  return order_ < other->order_;
}

/// It runs once, and its size is a constant.
inline bool isStaticAlloca(const Instruction* slot) {
  return slot->block()->isEntry() && (slot->operandCount() == 0 || slot->operand(0)->is<ConstantInt>()) &&
         !slot->hasFlag(flag::InAlloca);
}

inline bool isComputedIn(const Value* value, const Block* block) {
  return value->is<Instruction>() && value->as<Instruction>()->block() == block;
}

/// Where the value is needed: for a phi, that is at the end of the incoming block.
inline Block* blockOfUse(const Use& use) {
  const Instruction* user = use.user();
  return isPhi(user) ? user->incomingBlock(use.operandIndex()) : user->block();
}

} // namespace miniopt
