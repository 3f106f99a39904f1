#include "ir/effects.h"

#include "ir/facts.h"
#include "ir/function.h"
#include "ir/math_library.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using namespace effect;

bool isVolatileTransfer(const Instruction* call, Builtin builtin) {
  return isMemoryTransfer(builtin) && !isZero(call->argument(3));
}

bool hasSideEffectAsm(const Instruction* call) {
  const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm);
  return assembly && assembly->text.starts_with("sideeffect");
}

/// `callee` is the call's `calleeSignature()`, which is dear enough to ask for just once.
MemoryEffects memoryEffects(const Instruction* call, Builtin builtin, const Signature* callee) {
  const Signature& signature = call->signature();
  if (isVolatileTransfer(call, builtin) || hasSideEffectAsm(call)) return MemoryEffects::unknown();
  const auto isInert = [](const OperandBundle& bundle) { return bundle.tag == "funclet"; };
  if (builtin != Builtin::Assume && !std::ranges::all_of(signature.bundles, isInert))
    return MemoryEffects::unknown();

  MemoryEffects memory = isMathCall(call) ? MemoryEffects{.other = Writes} : info(builtin).memory;
  memory.intersect(signature.function.memory());
  if (callee) memory.intersect(callee->function.memory());
  // In `strictfp` code the rounding mode may change, and attributes do not count it as memory.
  if (builtin == Builtin::None && signature.function.has(Attr::StrictFp)) memory.inaccessible |= Reads;
  // The hidden copy of a byval argument is made whatever the callee does.
  if ((memory.arguments & Reads) == 0)
    for (unsigned index = 0; index < call->argumentCount(); ++index)
      if (call->argument(index)->type()->isPointer() && call->argumentHas(index, Attr::ByVal))
        memory.arguments |= Reads;
  return memory;
}

bool refusesSomeValues(const AttributeSet& attributes) {
  return attributes.has(Attr::NoUndef) || attributes.has(Attr::Dereferenceable) ||
         attributes.has(Attr::DereferenceableOrNull);
}

/// Moving a call can drop its own `noundef`, but not that of the callee's declaration. A weak callee may be
/// missing.
bool declarationMayTrap(const Instruction* call, const Signature* callee) {
  if (!callee) return false;
  return call->directCallee()->linkage == Linkage::ExternWeak || refusesSomeValues(callee->result) ||
         std::ranges::any_of(callee->parameters, refusesSomeValues);
}

} // namespace

Effects effectsOfCall(const Instruction* call) {
  const Builtin builtin = builtinOf(call);
  const uint8_t traits = info(builtin).traits;
  const Signature* callee = call->calleeSignature();
  const AttributeSet own = call->signature().function;
  const AttributeSet declared = callee ? callee->function : AttributeSet();
  const auto has = [&](Attr attribute) { return own.has(attribute) || declared.has(attribute); };

  Effects effects = memoryEffects(call, builtin, callee).any();
  const bool takesAnyNumber = (traits & BuiltinInfo::NeverTraps) != 0 || has(Attr::Speculatable);
  if (!takesAnyNumber || (!call->callsIntrinsic() && declarationMayTrap(call, callee))) effects |= MayTrap;
  if ((traits & BuiltinInfo::Returns) == 0 && !isMathCall(call)) {
    if (!has(Attr::NoUnwind)) effects |= MayUnwind;
    if (!has(Attr::WillReturn)) effects |= MayNotReturn;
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

MemoryEffects memoryEffectsOfCall(const Instruction* call) {
  return memoryEffects(call, builtinOf(call), call->calleeSignature());
}

bool keepsNoCopy(const Instruction* call, unsigned argument) {
  const Builtin builtin = builtinOf(call);
  // A volatile access shows its address to the outside, whatever the intrinsic's declaration says.
  if (isVolatileTransfer(call, builtin)) return false;
  if (call->argumentHas(argument, Attr::NoCapture) || call->argumentHas(argument, Attr::ByVal)) return true;
  for (const Signature* signature : {&call->signature(), call->calleeSignature()})
    if (const Attribute* captures = signature && argument < signature->parameters.size()
                                        ? signature->parameters[argument].find(Attr::Captures)
                                        : nullptr)
      if (captures->text == "none") return true;
  // A builtin that gives no pointer back has nowhere to keep one, except in a `va_list`.
  return builtin != Builtin::None && !call->type()->isPointer() && info(builtin).memory.other == 0;
}

Effects accessThrough(const Instruction* call, unsigned argument) {
  const Signature* callee = call->calleeSignature();
  const AttributeSet own = call->signature().parameters[argument];
  const bool isDeclared = callee && argument < callee->parameters.size();
  const AttributeSet declared = isDeclared ? callee->parameters[argument] : AttributeSet();
  const auto has = [&](Attr attribute) { return own.has(attribute) || declared.has(attribute); };
  if (has(Attr::ByVal)) return Reads;
  if (has(Attr::ReadNone)) return 0;

  const Builtin builtin = builtinOf(call);
  Effects access = memoryEffects(call, builtin, callee).arguments;
  if (isMemoryTransfer(builtin) && !isVolatileTransfer(call, builtin))
    access &= argument == 0 ? Writes : Reads;
  if (has(Attr::ReadOnly)) access &= Reads;
  if (has(Attr::WriteOnly)) access &= Writes;
  return access;
}

bool isReturnsTwiceCall(const Instruction* instruction) {
  if (!instruction->isCall()) return false;
  const auto* callee = instruction->callee()->as<Function>();
  return instruction->callHas(Attr::ReturnsTwice) || (callee && callee->isNamedLikeSetjmp());
}

bool callsReturnsTwice(const Function& function) {
  return std::ranges::any_of(function.blocks(), [](const Block* block) {
    return std::ranges::any_of(block->instructions(), isReturnsTwiceCall);
  });
}

bool inspectsFrame(const Instruction* instruction) {
  const Function* callee = instruction->isCall() ? instruction->directCallee() : nullptr;
  if (callee && factsOf(*callee).looksAtCaller) return true;
  return callee && callee->isOtherIntrinsic() &&
         isOneOf(callee->name().substr(0, callee->name().find('.', 5)),
                 "llvm.frameaddress llvm.returnaddress llvm.addressofreturnaddress llvm.sponentry "
                 "llvm.localescape llvm.eh");
}

bool isRemovable(const Instruction* instruction) {
  if (instruction->isTerminator() || isExceptionPad(instruction->opcode())) return false;
  if (instruction->is(Opcode::Store) || instruction->hasFlag(flag::MustTail)) return false;
  if (instruction->is(Opcode::Call)) {
    const uint8_t traits = info(builtinOf(instruction)).traits;
    if ((traits & BuiltinInfo::DropIfUnused) != 0) return true;
    // That settles it for most calls, before anything is asked about memory.
    if ((traits & BuiltinInfo::Returns) == 0 && !instruction->callHas(Attr::WillReturn)) return false;
  }
  return (effectsOf(instruction) & (Writes | MayUnwind | MayNotReturn)) == 0;
}

} // namespace miniopt
