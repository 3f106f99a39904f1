#include "transforms/utils/call_operands.h"

#include "analysis/address.h"
#include "ir/builder.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

// A call's arguments follow it.
constexpr unsigned CalleeOperand = 0;

bool isAuthenticatedDirectCall(const Instruction* call) {
  return std::ranges::count(call->signature().bundles, "ptrauth", &OperandBundle::tag) != 0 &&
         call->callee()->is<Function>();
}

bool isAcceptedAsInAlloca(const Value* object) {
  if (const Instruction* slot = object->as(Opcode::Alloca)) return slot->hasFlag(flag::InAlloca);
  return !object->is<Instruction>() || object->is(Opcode::Select);
}

/// Only the last argument can be `inalloca`.
bool hasRefusedLastArgument(const Instruction* call) {
  if (call->argumentCount() == 0) return false;
  const unsigned last = call->argumentCount() - 1;
  if (!call->signature().parameters[last].has(Attr::InAlloca)) return false;
  return !isCertainlyInto(call->argument(last), isAcceptedAsInAlloca);
}

/// Replaces `%x` with `select true, %x, %x`.
void hideOperand(Instruction* call, unsigned index) {
  Value* operand = call->operand(index);
  Value* always = makeBool(call->context(), true);
  Value* hidden = IRBuilder(call).create(Opcode::Select, operand->spelledType(), {always, operand, operand});
  call->setOperand(index, hidden);
  // This runs outside the pipeline, which would otherwise do it.
  call->function()->finishPass();
}

void hideOperandsOf(Instruction* call) {
  if (!call->isCall()) return;
  if (isAuthenticatedDirectCall(call)) hideOperand(call, CalleeOperand);
  if (hasRefusedLastArgument(call)) hideOperand(call, CalleeOperand + call->argumentCount());
}

} // namespace

void hideRefusedOperands(Function& function) { forEachInstruction(function, hideOperandsOf); }

void hideRefusedOperands(Module& module, unsigned threads) {
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), threads,
              [&](size_t index, unsigned) { hideRefusedOperands(*functions[index]); });
}

} // namespace miniopt
