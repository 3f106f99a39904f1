#include "transforms/utils/expression_key.h"

#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/utils/expressions.h"

#include <algorithm>

namespace miniopt {

ExpressionKey ExpressionKey::of(const Instruction* operation, Operands values) {
  ExpressionKey key;
  key.opcode = operation->opcode();
  key.predicate = operation->predicate();
  key.type = operation->type();
  if (operation->is(Opcode::GetElementPtr)) key.detail = operation->sourceType();
  if (operation->isCall()) key.detail = &operation->signature();
  const bool mayTurn = isCommutative(key.opcode) || isCompare(key.opcode);
  if (mayTurn && std::less()(values[1], values[0])) {
    std::swap(values[0], values[1]);
    key.predicate = swapped(key.predicate);
  }
  key.operands = std::move(values);
  return key;
}

ExpressionKey ExpressionKey::ofPhi(const Block* block, Operands values) {
  ExpressionKey key;
  key.opcode = Opcode::Phi;
  key.detail = block;
  key.operands = std::move(values);
  return key;
}

bool isPlainExpression(const Instruction* instruction) {
  if (!isExpression(instruction) || !isPureButMayTrap(instruction)) return false;
  if (choosesItsResult(instruction) || !hasConstants(instruction->type())) return false;
  return std::ranges::all_of(instruction->uses(), [](const Use& use) { return mayBeRerouted(use); });
}

} // namespace miniopt
