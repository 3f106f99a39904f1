#pragma once

#include "analysis/address.h"
#include "ir/side_table.h"
#include "transforms/pass.h"

namespace miniopt {

/// `combinedAt` is that of the instruction's function.
inline bool isNewToInstCombine(const Instruction* instruction, Moment combinedAt) {
  return instruction->isChangedSince(combinedAt) && !instruction->isSettledCopy();
}

/// Tells a sweep which instructions may have become simpler since instcombine last saw them: those that have
/// changed, and those that are computed from them. A wrong "no" only loses a rewrite.
class Revisits {
public:
  Revisits(const Function& function, const FunctionContext& context)
      : since_(context.ownFacts.combinedAt), followsChange_(function) {}

  /// Ask it of operands before their users.
  bool isDue(const Instruction* instruction) {
    const bool followsChange = isNewToInstCombine(instruction, since_) || usesChange(instruction);
    // Nothing is worked out about a loaded value from its address.
    if (followsChange && !instruction->is(Opcode::Load)) followsChange_[instruction] = true;
    return followsChange || dependsOnSurroundings(instruction);
  }

private:
  bool usesChange(const Instruction* instruction) {
    for (const Value* operand : instruction->operands()) {
      const auto* source = operand->as<Instruction>();
      if (source && (followsChange_[source] || isNewToInstCombine(source, since_))) return true;
    }
    return false;
  }

  /// Learning about a global leaves no stamp, and nor does merging an instruction's block with a phi's.
  static bool dependsOnSurroundings(const Instruction* instruction) {
    if (instruction->operandCount() == 0) return false;
    Value* first = instruction->operand(0);
    if (instruction->is(Opcode::Call)) return !instruction->callsIntrinsic();
    if (instruction->is(Opcode::Load) && isCertainlyInto(first, isVariable)) return true;
    return first->is(Opcode::Phi) && !isPhi(instruction);
  }

  Moment since_;
  ValueTable<bool> followsChange_;
};

} // namespace miniopt
