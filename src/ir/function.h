#pragma once

#include "ir/block.h"
#include "ir/builtins.h"
#include "ir/global.h"
#include "support/arena.h"

#include <array>
#include <atomic>

namespace miniopt {

class Module;

/// An operand that is the global, or a constant built from it.
struct GlobalOperand {
  Global* global;
  Use* use;
};

/// A function owns its body, in an arena of its own, and nothing outside points into it.
/// That is what lets functions be parsed, optimized and printed in parallel.
class Function final : public Global {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Function; }
  Function(Module& module, std::string_view name, const Signature* signature, unsigned addressSpace = 0);

  Module& module() const { return module_; }
  const Signature& signature() const { return *signature_.load(std::memory_order_acquire); }
  /// The type must stay the same, pointees apart.
  void setSignature(const Signature* interned);
  /// To any type. `kept` has, for each new parameter, the old one that it is, or null. Calls are the caller's
  /// to mend.
  void changeType(const Signature* interned, std::span<Argument* const> kept);
  AttributeSet attributes() const { return signature().function; }
  void setAttributes(AttributeSet attributes);
  bool has(Attr attribute) const { return attributes().has(attribute); }
  /// Its attributes let the hardware treat the tiniest floats as zero.
  bool mayFlushSubnormals() const;
  Type* resultType() const { return valueType()->result(); }
  std::span<Argument* const> arguments() const { return arguments_; }

  bool isIntrinsic() const { return isIntrinsic_; }
  /// One that has no row in builtins.h, so that only its name says more.
  bool isOtherIntrinsic() const { return isIntrinsic_ && builtin_ == Builtin::None; }
  /// Lab frontends declare these without `returns_twice`, and the intrinsic has none.
  bool isNamedLikeSetjmp() const { return isNamedLikeSetjmp_; }
  /// What the name and type denote. Passes ask `builtinOf(call)`, which checks that the call may count on it.
  Builtin builtin() const { return hasBody_ ? Builtin::None : builtin_; }

  std::string_view collector; ///< `gc "name"`, or empty.
  Constant* personality = nullptr;
  Constant* prefixData = nullptr;
  Constant* prologueData = nullptr;

  // --- Body

  bool hasBody() const { return hasBody_; }
  /// Makes this a definition, ahead of its first block.
  void startBody() {
    hasBody_ = true;
    changes_.noteEdgeEdit();
  }
  /// Sets memory aside for about so many instructions.
  void expectInstructions(size_t count) { arena_.expect(count * UsualInstructionBytes); }
  /// Makes this a declaration, and frees the body's memory.
  void deleteBody();
  /// Frees the memory of a body that nothing will look at again. To other functions, this stays a definition.
  void releaseBody();
  Block* entry() const { return firstBlock_; }
  Block* lastBlock() const { return lastBlock_; }
  NodeRange<Block> blocks() const { return NodeRange<Block>(firstBlock_); }
  const ChangeRecord& changes() const { return changes_; }
  size_t instructionCount() const { return instructionCount_; }
  /// In the order of the body. The list is kept until the body changes, so that module passes need not walk
  /// every instruction. Like a change, this is only for the thread that owns the function.
  std::span<const GlobalOperand> globalOperands() const;

  /// Those of all its calls, each set once. They are kept in the same way.
  std::span<const AttributeSet> callAttributes() const;

  /// Ids are below these limits. They stay the same until the pass ends.
  uint32_t valueIdLimit() const { return valueIdLimit_; }
  uint32_t blockIdLimit() const { return blockIdLimit_; }

  /// Both are created without a place.
  Block* createBlock(std::string_view name = {});
  Instruction* createInstruction(Opcode opcode, Type* type, std::span<Value* const> operands,
                                 unsigned capacity = 0);
  /// Has the same operands and qualifiers, but no name, place or debug records. `original` may be another
  /// function's.
  Instruction* cloneInstruction(const Instruction* original);
  LocalValue* createPlaceholder(Type* type);

  enum class NameOrigin : uint8_t { Pass, Input };
  void setName(LocalValue* value, std::string_view name, NameOrigin origin = NameOrigin::Pass);
  /// Names `value` after `model`, if that has a name: `%x` and ".next" give `%x.next`.
  void deriveName(LocalValue* value, const Value* model, std::string_view suffix);
  /// New values are numbered from here on.
  void setNextNumber(uint32_t number) { nextNumber_ = number; }

  void replaceAllUses(LocalValue* old, Value* replacement);

  /// A record to be added to a list; `values` are copied.
  DebugRecord* createRecord(const DebugRecord& contents, std::span<Value* const> values);
  void setRecordValues(DebugRecord& record, std::span<Value* const> values) {
    record.values = arena_.copyArray(values);
    changes_.noteEdit();
  }
  bool hasDebugRecords() const { return hasDebugRecords_; }

  /// Says which block `blockaddress(@this, label)` means.
  void bindBlockAddress(std::string_view label, Block* block);
  struct AddressedBlock {
    std::string_view label;
    Block* block;
  };
  const std::vector<AddressedBlock>& addressedBlocks() const { return addressedBlocks_; }

  /// Tidies up between passes: updates debug records, recycles erased instructions, and makes ids dense
  /// again.
  void finishPass();
  /// Between passes: gives back the memory of what was erased, if that is much. Every local value may move.
  void compact();

private:
  friend class Block;
  friend class Instruction;
  friend class Use;

  class Mover;

  /// With one or two operands.
  static constexpr size_t UsualInstructionBytes = 170;

  void createArguments();
  Instruction* cloneWithoutOperands(const Instruction* original);
  void growOperands(Instruction* instruction, unsigned capacity);
  Value** createLabels(size_t capacity);
  void recycleErased();
  void renumberValues();
  void renumberBlocks();
  void updateDebugRecords();
  Value* survivorOf(Value* value);

  Module& module_;
  /// Inlining changes the attributes that speak of the body while other tasks read those that speak to
  /// callers.
  std::atomic<const Signature*> signature_;
  Builtin builtin_;
  bool isIntrinsic_;
  bool isNamedLikeSetjmp_;
  bool hasBody_ = false;
  bool hasDebugRecords_ = false;

  Arena arena_;
  std::span<Argument*> arguments_;
  Block* firstBlock_ = nullptr;
  Block* lastBlock_ = nullptr;
  uint32_t valueIdLimit_ = 0;
  uint32_t blockIdLimit_ = 0;
  uint32_t nextNumber_ = 0;
  uint32_t instructionCount_ = 0;

  std::vector<Instruction*> erased_;
  std::array<Instruction*, 5> recycled_{}; ///< Lists of spare instructions, by how many operands they hold.
  std::vector<Value*> replacements_;       ///< By id, for the debug records, which are not uses.
  std::vector<AddressedBlock> addressedBlocks_;
  mutable std::vector<GlobalOperand> globalOperands_;
  mutable std::vector<AttributeSet> callAttributes_;

  ChangeRecord changes_;
  // The counts of the record when each of these was last done.
  uint64_t editsWhenTidied_ = 0;
  uint64_t edgeEditsWhenTidied_ = 0;
  mutable uint64_t editsWhenIndexed_ = 0;
};

/// Calls `visit` on each instruction in layout order, with the freedoms of NodeRange.
template <class Visit>
void forEachInstruction(const Function& function, const Visit& visit) {
  for (const Block* block : function.blocks())
    for (Instruction* instruction : block->instructions()) visit(instruction);
}

inline AttributeSet Argument::attributes() const { return function_->signature().parameters[index_]; }

inline Function* Instruction::directCallee() const {
  auto* function = callee()->as<Function>();
  return function && function->valueType() == signature_->type->bare() ? function : nullptr;
}

/// What this instruction is a call of. `Builtin::None` if `nobuiltin` or "no-builtins" forbids counting on
/// it.
inline Builtin builtinOf(const Instruction* instruction) {
  const Function* callee = instruction->isCall() ? instruction->directCallee() : nullptr;
  if (!callee || callee->builtin() == Builtin::None) return Builtin::None;
  const bool mayCountOnIt = callee->isIntrinsic() || isLibraryCall(instruction);
  return mayCountOnIt ? callee->builtin() : Builtin::None;
}

inline bool Instruction::callsIntrinsic() const {
  const Function* function = isCall() ? callee()->as<Function>() : nullptr;
  return function && function->isIntrinsic();
}

} // namespace miniopt
