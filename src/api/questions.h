// Small things that the calls which look at the IR share with those that change it.
#pragma once

#include "api/view.h"

namespace miniopt::api {

inline Misuse unknownQuestion(int question, std::string_view call) {
  return misuse("{} has no question {} in this version of miniopt", call, question);
}

/// Null in a block that is not finished.
inline Instruction* terminatorOf(const Block* block) {
  return !block->empty() && block->terminator()->isTerminator() ? block->terminator() : nullptr;
}

inline Instruction* withEntries(const View& view, miniopt_handle handle) {
  Instruction* instruction = view.instruction(handle);
  if (!instruction->isAnyOf(Opcode::Phi, Opcode::Switch))
    throw View::wrongKind("a phi or switch", instruction);
  return instruction;
}

inline unsigned entryCountOf(const Instruction* instruction) {
  return isPhi(instruction) ? instruction->operandCount() : instruction->caseCount();
}

inline Instruction* withAlignment(const View& view, miniopt_handle handle) {
  Value* value = view.value(handle);
  if (!value->isAnyOf(Opcode::Alloca, Opcode::Load, Opcode::Store))
    throw View::wrongKind("an alloca, load, store or global", value);
  return value->as<Instruction>();
}

} // namespace miniopt::api
