#include "transforms/cfg/frame.h"

#include "analysis/address.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>

namespace miniopt {
namespace {

/// What it points to was put on the stack for this one call.
bool pointsIntoFrame(const Argument* argument) {
  const AttributeSet attributes = argument->attributes();
  return attributes.has(Attr::ByVal) || attributes.has(Attr::InAlloca) || attributes.has(Attr::Preallocated);
}

/// The address whose contents the instruction promises will not change, or null.
Value* addressDeclaredConstant(const Instruction* instruction) {
  if (instruction->attachment("invariant.group")) return instruction->address();
  const bool startsInvariant =
      instruction->callsIntrinsic() &&
      instruction->callee()->as<Function>()->name().starts_with("llvm.invariant.start");
  // Its arguments are a size and the address.
  return startsInvariant && instruction->argumentCount() == 2 ? instruction->argument(1) : nullptr;
}

} // namespace

Frame::Frame(const Function& function) : function_(function) {
  for (const Argument* argument : function.arguments()) {
    if (!pointsIntoFrame(argument)) continue;
    exposedBy_ = argument;
    return;
  }
  forEachInstruction(function, [&](const Instruction* instruction) {
    if (instruction->isCall()) noteCall(instruction);
    if (instruction->is(Opcode::Alloca)) noteSlot(instruction);
  });
}

void Frame::noteCall(const Instruction* call) {
  // A `va_list` points into the frame, wherever the list itself lies.
  if (inspectsFrame(call) || builtinOf(call) == Builtin::VaStart) exposedBy_ = call;
  if (mustPrecedeReturn(call)) hasFixedReturn_ = true;
}

void Frame::noteSlot(const Instruction* slot) {
  hasSlots_ = true;
  if (!isStaticAlloca(slot)) isDynamic_ = true;
  if (!mayBeRerouted(slot)) hasErrorSlot_ = true;
  if (!exposedBy_ && aliases_.escapes(slot)) exposedBy_ = slot;
}

bool Frame::mayBeUsedBy(const Instruction* call) {
  if (!hasSlots_) return false;
  return std::ranges::any_of(call->operands(1), [&](Value* operand) {
    return operand->type()->isPointer() && aliases_.objectsOf(operand).possiblyAny(isAlloca);
  });
}

bool Frame::hasSingleUseSlot() {
  if (!hasSlots_) return false;
  // No lifetime marker may name it, so nothing would clear what the last iteration left there.
  if (hasErrorSlot_) return true;
  bool isConstant = false;
  std::set<const Value*> ended;
  forEachInstruction(function_, [&](const Instruction* instruction) {
    Value* constant = addressDeclaredConstant(instruction);
    if (constant && aliases_.objectsOf(constant).possiblyAny(isAlloca)) isConstant = true;
    const Builtin builtin = builtinOf(instruction);
    if (builtin == Builtin::LifetimeStart) started_.insert(Address(addressMarkedBy(instruction)).base);
    if (builtin == Builtin::LifetimeEnd) ended.insert(Address(addressMarkedBy(instruction)).base);
  });
  return isConstant || !std::ranges::includes(started_, ended);
}

} // namespace miniopt
