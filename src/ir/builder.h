#pragma once

#include "ir/function.h"

#include <initializer_list>

namespace miniopt {

/// Creates instructions at an insertion point. Methods that return a Value fold constant operands. None makes
/// a promise, such as `inbounds`, unless it is asked to.
class IRBuilder {
public:
  /// Inserts at the end of a block.
  explicit IRBuilder(Block* block) { setInsertPoint(block); }
  /// Inserts before an instruction, and gives new ones its place in the source.
  explicit IRBuilder(Instruction* before) { setInsertPoint(before); }

  void setInsertPoint(Block* block);
  void setInsertPoint(Instruction* before);
  /// New instructions get this one's debug location and offset in the input.
  void setOrigin(const Instruction* origin);

  Function* function() const { return block_->function(); }
  Context& context() const { return block_->context(); }

  /// Places an instruction that has no place yet.
  Instruction* insert(Instruction* instruction);
  /// For the opcodes that have no method of their own.
  Instruction* create(Opcode opcode, Type* type, std::initializer_list<Value*> operands, Flags flags = 0);

  /// In the address space that the layout gives the stack.
  Instruction* createAlloca(Type* type, uint64_t alignment = 0);
  Instruction* createLoad(Type* type, Value* address, uint64_t alignment = 0);
  Instruction* createStore(Value* value, Value* address, uint64_t alignment = 0);
  /// `operands` is the address, then the indices.
  Instruction* createGep(Type* source, std::span<Value* const> operands, Flags flags = 0);
  Instruction* createGep(Type* source, std::initializer_list<Value*> operands, Flags flags = 0) {
    return createGep(source, std::span(operands.begin(), operands.size()), flags);
  }

  Value* createBinary(Opcode opcode, Value* left, Value* right, Flags flags = 0);
  /// An icmp or an fcmp, as the predicate says.
  Value* createCompare(Predicate predicate, Value* left, Value* right);
  /// The compare that holds exactly when this one does not.
  Instruction* createInverse(const Instruction* compare);
  Value* createCast(Opcode opcode, Value* operand, Type* to, Flags flags = 0);
  /// A `trunc`, `zext` or `sext`, or nothing, as the widths demand.
  Value* createResize(Value* integer, Type* to, bool isSigned = false);
  Value* createSelect(Value* condition, Value* ifTrue, Value* ifFalse);
  /// The address so many bytes on.
  Value* createOffset(Value* address, int64_t bytes, Flags flags = 0);
  Instruction* createExtractValue(Value* aggregate, unsigned index);
  Instruction* createInsertValue(Value* aggregate, Value* member, unsigned index);
  Instruction* createCall(Function* callee, std::initializer_list<Value*> arguments);
  /// Goes to the front of the block, wherever the insertion point is.
  Instruction* createPhi(Type* type, unsigned expectedEntries = 2);

  Instruction* createBr(Block* destination);
  Instruction* createCondBr(Value* condition, Block* ifTrue, Block* ifFalse);
  /// A null value gives `ret void`.
  Instruction* createRet(Value* value = nullptr);
  Instruction* createUnreachable();

private:
  Block* block_ = nullptr;
  Instruction* before_ = nullptr;
  const MetadataNode* location_ = nullptr;
  SourceOffset offset_ = NoOffset;
};

} // namespace miniopt
