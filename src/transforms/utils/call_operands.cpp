#include "transforms/utils/call_operands.h"

#include "analysis/address.h"
#include "ir/builder.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isAuthenticatedDirectCall(const Instruction* call) {
  return std::ranges::count(call->signature().bundles, "ptrauth", &OperandBundle::tag) != 0 &&
         call->callee()->is<Function>();
}

bool isAcceptedAsInAlloca(const Value* object) {
  if (const Instruction* slot = object->as(Opcode::Alloca)) return slot->hasFlag(flag::InAlloca);
  return !object->is<Instruction>() || object->is(Opcode::Select);
}

void hideOperand(Instruction* call, unsigned index) {
  Value* operand = call->operand(index);
  call->setOperand(index, IRBuilder(call).create(Opcode::Select, operand->spelledType(),
                                                 {makeBool(call->context(), true), operand, operand}));
  call->function()->finishPass();
}

void hideOperandsOf(Instruction* call) {
  if (!call->isCall()) return;
  if (isAuthenticatedDirectCall(call)) hideOperand(call, 0);
  // Only the last argument can be `inalloca`.
  const unsigned count = call->argumentCount();
  if (count != 0 && call->signature().parameters[count - 1].has(Attr::InAlloca) &&
      !isCertainlyInto(call->argument(count - 1), isAcceptedAsInAlloca))
    hideOperand(call, count);
}

} // namespace

void hideRefusedOperands(Function& function) { forEachInstruction(function, hideOperandsOf); }

void hideRefusedOperands(Module& module, unsigned threads) {
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), threads,
              [&](size_t index, unsigned) { hideRefusedOperands(*functions[index]); });
}

} // namespace miniopt
