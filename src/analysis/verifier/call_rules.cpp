#include "analysis/verifier/rules.h"
#include "ir/names.h"
#include "ir/restrictions.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr std::string_view SingleBundles =
    "deopt funclet gc-transition gc-live cfguardtarget preallocated ptrauth kcfi clang.arc.attachedcall";

/// The starts of the names of the intrinsics that may throw.
constexpr std::string_view InvokableIntrinsics[] = {"llvm.donothing",
                                                    "llvm.seh.",
                                                    "llvm.coro.resume",
                                                    "llvm.coro.destroy",
                                                    "llvm.coro.await.suspend.",
                                                    "llvm.experimental.patchpoint",
                                                    "llvm.experimental.gc.statepoint",
                                                    "llvm.wasm.throw",
                                                    "llvm.wasm.rethrow"};

constexpr Attr MustTailAttributes[] = {Attr::StructRet,    Attr::ByVal,      Attr::ByRef,
                                       Attr::InAlloca,     Attr::InReg,      Attr::SwiftSelf,
                                       Attr::Preallocated, Attr::SwiftAsync, Attr::SwiftError};

size_t countBundles(const Instruction* call, std::string_view tag) {
  return std::ranges::count(call->signature().bundles, tag, &OperandBundle::tag);
}

const Value* withoutCasts(const Value* value) {
  // Unreachable casts may form a circle.
  constexpr unsigned LongestChain = 16;
  for (unsigned step = 0; step < LongestChain; ++step) {
    const bool keepsObject =
        value->is(Opcode::BitCast) || value->is(Opcode::AddrSpaceCast) || value->is(Opcode::GetElementPtr);
    if (!keepsObject) break;
    value = value->as<Instruction>()->operand(0);
  }
  return value;
}

bool returns(const Instruction* instruction, const Value* value) {
  return instruction->is(Opcode::Ret) &&
         (instruction->operandCount() == 0 || instruction->operand(0) == value);
}

void checkMustTailReturn(const Instruction* call) {
  const Instruction* last = call;
  if (call->next()->is(Opcode::BitCast) && call->next()->operand(0) == call) last = call->next();
  const Instruction* end = last->next();
  if (!returns(end, last) && !(end->is(Opcode::Ret) && end->operand(0)->isUndefOrPoison()))
    throw errorAt(call->offset(), "a 'musttail' call must be followed by a 'ret' of its result");
}

void checkMustTailSignature(const Instruction* call) {
  const Signature& caller = call->function()->signature();
  const Signature& callee = call->signature();
  if (caller.callingConvention != callee.callingConvention)
    throw errorAt(call->offset(), "a 'musttail' call must have its caller's calling convention");
  const bool mayChangeParameters =
      isOneOf(caller.callingConvention, "tailcc swifttailcc") || call->callsIntrinsic();
  const bool typesAgree = mayChangeParameters ? caller.type->result() == callee.type->result()
                                              : caller.type->bare() == callee.type->bare();
  if (!typesAgree) throw errorAt(call->offset(), "a 'musttail' call must have its caller's type");
  if (mayChangeParameters) return;
  for (unsigned index = 0; index < caller.parameters.size(); ++index)
    for (const Attr kind : MustTailAttributes)
      if (caller.parameters[index].has(kind) != callee.parameters[index].has(kind))
        throw errorAt(call->offset(), "a 'musttail' call and its caller must agree about '{}'",
                      info(kind).name);
}

void checkBundles(const Instruction* call) {
  for (const std::string_view tag : split(SingleBundles, ' '))
    if (countBundles(call, tag) > 1)
      throw errorAt(call->offset(), "a call can have only one \"{}\" bundle", tag);
  const Value* pad = bundleOperand(call, "funclet");
  if (pad && !pad->is(Opcode::CatchPad) && !pad->is(Opcode::CleanupPad))
    throw errorAt(call->offset(), "a \"funclet\" bundle must name a catchpad or a cleanuppad");
  const bool hasResultToRetain = call->type()->isPointer() || call->callHas(Attr::NoReturn);
  if (countBundles(call, "clang.arc.attachedcall") != 0 && !hasResultToRetain)
    throw errorAt(call->offset(), "a call with a \"clang.arc.attachedcall\" bundle must return a pointer");
}

bool isSwiftErrorSlot(const Value* value) {
  if (const Instruction* slot = value->as(Opcode::Alloca)) return slot->hasFlag(flag::SwiftError);
  return value->is<Argument>() && value->as<Argument>()->attributes().has(Attr::SwiftError);
}

void checkPointerArgument(const Instruction* call, unsigned index) {
  const Value* argument = call->argument(index);
  if (call->argumentHas(index, Attr::SwiftError) && !isSwiftErrorSlot(withoutCasts(argument)))
    throw errorAt(call->offset(), "a 'swifterror' argument must be a 'swifterror' alloca or parameter");
  if (!call->signature().parameters[index].has(Attr::InAlloca)) return;
  const Instruction* slot = withoutCasts(argument)->as(Opcode::Alloca);
  if (slot && !slot->hasFlag(flag::InAlloca))
    throw errorAt(call->offset(), "the alloca of an 'inalloca' argument must be 'inalloca' too");
}

void checkFrameIntrinsic(const Instruction* call, std::string_view name) {
  if (name == "llvm.localescape") {
    const auto isStaticSlot = [](const Value* argument) {
      const Instruction* slot = withoutCasts(argument)->as(Opcode::Alloca);
      return slot && isStaticAlloca(slot);
    };
    if (!call->block()->isEntry() || !std::ranges::all_of(call->arguments(), isStaticSlot))
      throw errorAt(call->offset(), "'@llvm.localescape' must be in the entry block, and take its allocas");
  }
  if (name == "llvm.gcroot" && call->argumentCount() != 0) {
    if (call->function()->collector.empty() || !withoutCasts(call->argument(0))->is(Opcode::Alloca))
      throw errorAt(call->offset(), "'@llvm.gcroot' needs an alloca, and a 'gc' on its function");
  }
  if (name == "llvm.experimental.convergence.entry") {
    if (!call->block()->isEntry() || !call->function()->has(Attr::Convergent))
      throw errorAt(call->offset(), "'@{}' must be in the entry block of a 'convergent' function", name);
  }
}

void checkIntrinsicArguments(const Instruction* call, const Function* callee) {
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    const Value* argument = call->argument(index);
    const bool mayFoldToNumber = argument->is<ConstantNumber>() || argument->kind() == ValueKind::Expression;
    if (!mayFoldToNumber && mustBeImmediate(call, index))
      throw errorAt(call->offset(), "argument {} of '{}' must be a number", index + 1, nameOf(callee));
    if (argument->type()->is(TypeKind::X86Amx) && argument->is<Constant>())
      throw errorAt(call->offset(), "an 'x86_amx' argument cannot be a constant");
  }
}

void checkIntrinsic(const Instruction* call, const Function* callee) {
  const std::string_view name = callee->name();
  checkIntrinsicArguments(call, callee);
  const auto isThis = [&](std::string_view start) { return name.starts_with(start); };
  if (call->is(Opcode::Invoke) && std::ranges::none_of(InvokableIntrinsics, isThis))
    throw errorAt(call->offset(), "'{}' cannot be invoked, only called", nameOf(callee));
  // LLVM mends the older markers, which have a size, as it reads them.
  if (isLifetimeMarker(callee->builtin()) && call->argumentCount() == 1) {
    if (!call->argument(0)->is(Opcode::Alloca) && call->argument(0)->kind() != ValueKind::Poison)
      throw errorAt(call->offset(), "a lifetime marker must be given an alloca");
  }
  if (callee->builtin() != Builtin::None) return;

  const bool deoptimizes = isThis("llvm.experimental.deoptimize");
  if ((deoptimizes || name == "llvm.experimental.guard") && countBundles(call, "deopt") == 0)
    throw errorAt(call->offset(), "a call of '{}' needs a \"deopt\" bundle", nameOf(callee));
  if (deoptimizes && (call->type() != call->function()->resultType() || !returns(call->next(), call)))
    throw errorAt(call->offset(), "a call of '{}' must be followed by a 'ret' of its result", nameOf(callee));
  checkFrameIntrinsic(call, name);
}

} // namespace

const Value* bundleOperand(const Instruction* call, std::string_view tag) {
  unsigned index = 1 + call->argumentCount();
  for (const OperandBundle& bundle : call->signature().bundles) {
    if (bundle.tag == tag && bundle.operandCount != 0) return call->operand(index);
    index += bundle.operandCount;
  }
  return nullptr;
}

void checkSwiftErrorUses(const LocalValue* slot) {
  for (const Use& use : slot->uses()) {
    const Instruction* user = use.user();
    const unsigned index = use.operandIndex();
    const bool isAccess = user->is(Opcode::Load) || (user->is(Opcode::Store) && index == 1);
    const bool isPassedOn = user->isCall() && index >= 1 && index <= user->argumentCount() &&
                            user->argumentHas(index - 1, Attr::SwiftError);
    if (!isAccess && !isPassedOn)
      throw errorAt(user->offset(),
                    "'{}' is 'swifterror', so it can only be loaded, stored to, or passed as such",
                    nameOf(slot));
  }
}

void checkCallRules(const Instruction* call) {
  checkAttributeRules(call->signature(), call, call->offset());
  for (unsigned index = 0; index < call->argumentCount(); ++index)
    if (call->argument(index)->type()->isPointer()) checkPointerArgument(call, index);
  if (!call->signature().bundles.empty()) checkBundles(call);
  if (call->hasFlag(flag::MustTail)) {
    checkMustTailReturn(call);
    checkMustTailSignature(call);
  }
  if (call->callsIntrinsic()) checkIntrinsic(call, call->directCallee());
}

} // namespace miniopt
