// A value's range comes from its operands, and is narrowed by the tests of it. So the search goes both ways:
// back to the operands, and on to the users that may lead to a branch.
#include "analysis/range_slice.h"

namespace miniopt {
namespace {

bool followsOperands(const Instruction* instruction) {
  if (instruction->isCall()) return instruction->callsIntrinsic();
  return !instruction->is(Opcode::Load);
}

/// Whether what is learnt about it may be passed on to its operands.
bool mayNarrow(const Instruction* user) {
  switch (user->opcode()) {
  case Opcode::ICmp:
  case Opcode::CondBr:
  case Opcode::Switch:
  case Opcode::ZExt:
  case Opcode::SExt:
  case Opcode::Trunc:
  case Opcode::Add:
  case Opcode::Shl:
  case Opcode::Mul:
  case Opcode::ExtractValue: return true;
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Select: return user->type()->isInteger(1);
  default: return builtinOf(user) == Builtin::Assume;
  }
}

} // namespace

ValueTable<bool> findWhatBearsOn(std::span<const Instruction* const> phis, const Function& function) {
  ValueTable<bool> isFound(function);
  std::vector<const LocalValue*> pending;
  const auto add = [&](const Value* value) {
    if (!value->is<Instruction>() && !value->is<Argument>()) return;
    if (!std::exchange(isFound[value], true)) pending.push_back(value->as<LocalValue>());
  };
  for (const Instruction* phi : phis) add(phi);
  while (!pending.empty()) {
    const LocalValue* value = pending.back();
    pending.pop_back();
    const auto* instruction = value->as<Instruction>();
    if (instruction && followsOperands(instruction))
      for (const Value* operand : instruction->operands()) add(operand);
    for (const Instruction* user : value->users())
      if (mayNarrow(user)) add(user);
  }
  return isFound;
}

} // namespace miniopt
