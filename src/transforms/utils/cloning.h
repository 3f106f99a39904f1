#pragma once

#include "ir/function.h"
#include "support/function_ref.h"
#include "support/hash_map.h"

namespace miniopt {

/// Copies blocks, within a function or into another, and remembers what became of each value.
class Cloner {
public:
  /// Names of copies end in `suffix`.
  Cloner(Function& into, std::string_view suffix) : into_(into), suffix_(suffix) {}

  /// The copy, or the value itself if it has none.
  Value* operator[](Value* original) const {
    Value* copy = original->is<LocalValue>() ? lookup(copies_, original) : nullptr;
    return copy ? copy : original;
  }
  Block* operator[](Block* original) const { return (*this)[static_cast<Value*>(original)]->as<Block>(); }
  bool has(const Value* original) const { return copies_.contains(original); }
  /// An instruction that is given a stand-in beforehand is not copied.
  void map(const Value* original, Value* standIn) { copies_[original] = standIn; }

  /// Places copies of the blocks after `position`, and makes them refer to each other. Phis outside get no
  /// new entries. Returns the copies, in the same order. The declaration of a noalias scope is not copied,
  /// and meeting one among a function's own blocks takes all scopes from that function.
  std::vector<Block*> cloneBlocks(std::span<Block* const> blocks, Block* position);
  /// A copy without a place, whose operands are the copies made so far.
  Instruction* clone(Instruction* original);

private:
  Instruction* copyOf(Instruction* original);
  Value* operandFor(Value* value, const Instruction* originalUser) const;
  void remapOperands(const Instruction* original, Instruction* copy) const;
  void copyRecords(const Instruction* original, Instruction* position) const;

  Function& into_;
  std::string_view suffix_;
  HashMap<const Value*, Value*> copies_;
};

/// False for what must stay unique, or where it is relative to branches.
bool canDuplicate(const Instruction* instruction);

} // namespace miniopt
