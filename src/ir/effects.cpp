#include "ir/effects.h"

#include "ir/function.h"

#include <algorithm>

namespace miniopt {
namespace {

using namespace effect;

bool isVolatileTransfer(const Instruction* call, Builtin builtin) {
  const bool isTransfer = builtin >= Builtin::MemCpyIntrinsic && builtin <= Builtin::MemSetIntrinsic;
  return isTransfer && !isZero(call->argument(3));
}

bool hasSideEffectAsm(const Instruction* call) {
  const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm);
  return assembly && assembly->text.starts_with("sideeffect");
}

MemoryEffects memoryEffects(const Instruction* call, Builtin builtin) {
  const Signature& signature = call->signature();
  if (isVolatileTransfer(call, builtin) || hasSideEffectAsm(call)) return MemoryEffects::unknown();
  const auto isInert = [](const OperandBundle& bundle) { return bundle.tag == "funclet"; };
  if (builtin != Builtin::Assume && !std::ranges::all_of(signature.bundles, isInert))
    return MemoryEffects::unknown();

  MemoryEffects memory = info(builtin).memory;
  memory.intersect(signature.function.memory());
  if (const Function* callee = call->directCallee()) memory.intersect(callee->attributes().memory());
  // The hidden copy of a byval argument is made whatever the callee does.
  if ((memory.arguments & Reads) == 0)
    for (unsigned index = 0; index < call->argumentCount(); ++index)
      if (call->argumentHas(index, Attr::ByVal)) memory.arguments |= Reads;
  return memory;
}

Effects effectsOfCall(const Instruction* call) {
  const Builtin builtin = builtinOf(call);
  const uint8_t traits = info(builtin).traits;
  Effects effects = memoryEffects(call, builtin).any();
  if ((traits & BuiltinInfo::NeverTraps) == 0 && !call->callHas(Attr::Speculatable)) effects |= MayTrap;
  if ((traits & BuiltinInfo::Returns) == 0) {
    if (!call->callHas(Attr::NoUnwind)) effects |= MayUnwind;
    if (!call->callHas(Attr::WillReturn)) effects |= MayNotReturn;
  }
  if (call->isTerminator() || call->hasFlag(flag::MustTail) || call->callHas(Attr::Convergent) ||
      call->type()->is(TypeKind::Token))
    effects |= Pinned;
  return effects;
}

bool divisionMayTrap(const Instruction* division) {
  const Integer* divisor = intValue(division->operand(1));
  const bool isSigned = division->is(Opcode::SDiv) || division->is(Opcode::SRem);
  return !divisor || divisor->isZero() || (isSigned && divisor->isAllOnes());
}

} // namespace

MemoryEffects memoryEffectsOfCall(const Instruction* call) { return memoryEffects(call, builtinOf(call)); }

Effects effectsOf(const Instruction* instruction) {
  const Effects usual = info(instruction->opcode()).effects;
  if (usual == 0) return 0;
  if (instruction->is(Opcode::Call) || instruction->is(Opcode::Invoke)) return effectsOfCall(instruction);
  if (isDivision(instruction->opcode())) return divisionMayTrap(instruction) ? MayTrap : 0;
  // Counting these as both a read and a write keeps their number and their order.
  if (instruction->hasFlag(flag::Volatile)) return usual | Reads | Writes | MayNotReturn;
  if (instruction->hasFlag(flag::Atomic)) return usual | Reads | Writes;
  return usual;
}

bool isRemovable(const Instruction* instruction) {
  if (instruction->isTerminator() || isExceptionPad(instruction->opcode()) ||
      instruction->hasFlag(flag::MustTail))
    return false;
  if ((effectsOf(instruction) & (Writes | MayUnwind | MayNotReturn)) == 0) return true;
  return instruction->is(Opcode::Call) &&
         (info(builtinOf(instruction)).traits & BuiltinInfo::DropIfUnused) != 0;
}

} // namespace miniopt
