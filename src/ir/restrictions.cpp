#include "ir/restrictions.h"

#include "ir/context.h"
#include "ir/context_tables.h"
#include "ir/function.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// LLVM demands that this argument of an intrinsic is an alloca or a function, behind nothing but casts.
bool mustShowObject(const Use& use) {
  const Instruction* call = use.user();
  if (!call->callsIntrinsic()) return false;
  const std::string_view name = call->callee()->as<Function>()->name();
  // Operand 0 is the callee.
  if (use.operandIndex() == 1) return isOneOf(name, "llvm.gcroot llvm.localrecover");
  return use.operandIndex() == 2 && isOneOf(name, "llvm.stackprotector llvm.init.trampoline");
}

/// Whether the user gives the same address again.
bool isCastOfPointer(const Use& use) {
  const Instruction* user = use.user();
  if (!use.get()->type()->isPointer()) return false;
  if (!user->is(Opcode::GetElementPtr)) return user->isAnyOf(Opcode::BitCast, Opcode::AddrSpaceCast);
  return std::ranges::all_of(user->operands(1), [](const Value* index) { return isZero(index); });
}

/// Whether the use is such an argument, or is cast to one.
bool leadsToShownObject(const Use& first) {
  SmallVector<const Use*> pending{&first};
  while (!pending.empty()) {
    const Use& use = *pending.back();
    pending.pop_back();
    if (mustShowObject(use)) return true;
    if (!isCastOfPointer(use)) continue;
    // In unreachable code, the casts may form a circle.
    for (const Use& next : use.user()->uses())
      if (&next != &first) pending.push_back(&next);
  }
  return false;
}

} // namespace

bool mayBeRerouted(const Value* value) {
  if (!value->type()->isData()) return false;
  if (const auto* parameter = value->as<Argument>()) return !parameter->attributes().has(Attr::SwiftError);
  const Instruction* slot = value->as(Opcode::Alloca);
  return !slot || !slot->hasFlag(flag::SwiftError);
}

bool mayBeRerouted(const Use& use) {
  if (!mayBeRerouted(use.get()) || leadsToShownObject(use)) return false;
  const Instruction* call = use.user();
  if (!call->callsIntrinsic()) return true;
  const unsigned index = use.operandIndex();
  if (index == 0 || isLifetimeMarker(builtinOf(call))) return false;
  return index > call->argumentCount() || !mustBeImmediate(call, index - 1);
}

bool mustBeImmediate(const Instruction* call, unsigned index) {
  const Builtin builtin = builtinOf(call);
  if (isLifetimeMarker(builtin)) return index == 0 && call->argumentCount() == 2;
  if (isMemoryTransfer(builtin)) return index == 3;
  switch (builtin) {
  case Builtin::AbsIntrinsic:
  case Builtin::Ctlz:
  case Builtin::Cttz:
  case Builtin::ObjectSize: return index >= 1;
  default: return call->argumentHas(index, Attr::ImmArg);
  }
}

bool hasConstants(const Type* type) { return !type->is(TypeKind::X86Amx) && !type->is(TypeKind::X86Mmx); }

bool hasSeenTypeTags(const Context& context) { return context.tables().hasTypeTags; }

bool hasDividingConstant(const Context& context) { return context.tables().hasDividingConstant; }

bool hidesDivision(const Value* value) {
  const bool hasParts = value->kind() == ValueKind::Expression || value->kind() == ValueKind::Aggregate;
  if (!hasParts) return false;
  const CompoundKey& key = value->as<CompoundConstant>()->key();
  return (key.kind == ValueKind::Expression && isDivision(key.opcode)) ||
         std::ranges::any_of(key.parts, hidesDivision);
}

} // namespace miniopt
