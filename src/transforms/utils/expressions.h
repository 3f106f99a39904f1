// Recognizes instructions that compute the same thing, and merges them.
#pragma once

#include "analysis/dominators.h"

namespace miniopt {

/// The same opcode, types and fixed qualifiers. Operands, droppable flags and metadata may differ.
bool isSameOperation(const Instruction* first, const Instruction* second);
/// The same operation on the same operands.
bool isIdentical(const Instruction* first, const Instruction* second);
/// Its result depends on nothing but its operands.
bool isExpression(const Instruction* instruction);
/// A copy on the same operands may give another result, as a freeze or an approximate division may.
bool choosesItsResult(const Value* value);

/// The expressions seen so far on a walk in the dominator tree's preorder.
class ExpressionTable {
public:
  ExpressionTable(const Function& function, const DominatorTree& tree);

  /// An equal instruction of the same `epoch` that dominates this one. If there is none, this one is added.
  /// The epoch tells apart states of memory, for instructions that read it.
  Instruction* findOrAdd(Instruction* instruction, uint64_t epoch = 0);

private:
  struct Key {
    uint64_t epoch = 0;
    uint32_t hash = 0;

    bool operator==(const Key&) const = default;
  };
  struct Slot {
    Instruction* instruction = nullptr;
    Key key;
  };
  void grow();

  const DominatorTree& tree_;
  std::vector<Slot> slots_;
  size_t count_ = 0;
};

} // namespace miniopt
