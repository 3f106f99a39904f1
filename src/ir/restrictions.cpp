#include "ir/restrictions.h"

#include "ir/function.h"

namespace miniopt {

bool mayBeRerouted(const Value* value) {
  if (value->type()->kind() <= TypeKind::Token) return false;
  if (const auto* parameter = value->as<Argument>()) return !parameter->attributes().has(Attr::SwiftError);
  const Instruction* slot = value->as(Opcode::Alloca);
  return !slot || !slot->hasFlag(flag::SwiftError);
}

bool mayBeRerouted(const Use& use) {
  if (!mayBeRerouted(use.get())) return false;
  const Instruction* call = use.user();
  if (!call->callsIntrinsic()) return true;
  const unsigned index = use.operandIndex();
  if (index == 0 || isLifetimeMarker(builtinOf(call))) return false;
  return index > call->argumentCount() || !call->argumentHas(index - 1, Attr::ImmArg);
}

} // namespace miniopt
