// Two lists of questions, one about the call and its two functions, one about each instruction of the callee.
// Each asks first what is impossible, and then, unless the call is `alwaysinline`, what is unwise.
#include "transforms/ipo/inline_obstacles.h"

#include "analysis/address.h"
#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "ir/effects.h"
#include "support/text.h"
#include "transforms/ipo/inline_attributes.h"
#include "transforms/ipo/inline_target.h"
#include "transforms/ipo/parameters.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

template <class Predicate>
bool hasInstruction(const Function& function, const Predicate& holds) {
  return std::ranges::any_of(function.blocks(), [&](const Block* block) {
    return std::ranges::any_of(block->instructions(), holds);
  });
}

std::string_view impossibleForArgument(const Instruction* call, const Function& callee, unsigned index,
                                       const Vocabulary& vocabulary) {
  for (const Attr special : {Attr::InAlloca, Attr::Preallocated, Attr::SwiftError, Attr::SwiftAsync})
    if (call->argumentHas(index, special)) return "an argument is passed in a special way";
  if (!call->argumentHas(index, Attr::ByVal)) return "";
  // Nothing reads what goes to `...`, since `va_start` is an obstacle.
  if (index >= callee.arguments().size()) return "";
  const Attribute* copy = callee.signature().parameters[index].find(Attr::ByVal);
  const unsigned stack = callee.context().layout().allocaAddressSpace();
  const bool canCopy = copy && copy->type->hasKnownSize() &&
                       call->argument(index)->type()->addressSpace() == stack &&
                       vocabulary.allows(Builtin::MemCpyIntrinsic, Opcode::Alloca);
  return canCopy ? "" : "a byval argument cannot be copied";
}

/// The type of what the first pad or `resume` from `start` on handles, which is a token for a funclet; or
/// null.
const Type* findExceptionType(const Block* start) {
  for (const Block* block = start; block; block = block->next()) {
    if (block->isExceptionPad()) return block->firstNonPhi()->type();
    if (block->terminator()->is(Opcode::Resume)) return block->terminator()->operand(0)->type();
  }
  return nullptr;
}

/// A function has one personality, and all its pads are of one kind and type.
bool mayHandleExceptionsOtherwise(const Instruction* call, const Function& callee) {
  const Function& caller = *call->function();
  if (!callee.personality || !caller.personality) return false;
  if (caller.personality != callee.personality) return true;
  // Its funclets would have to be nested in the caller's.
  if (hasFunclets(callee) && !call->signature().bundles.empty()) return true;
  const Type* inner = findExceptionType(callee.entry());
  if (!inner) return false;
  // No phi can take a token to the handler, and funclets would have to unwind to the caller's.
  if (call->is(Opcode::Invoke) && inner->is(TypeKind::Token)) return true;
  // Calls are inlined from the end, so there is mostly a pad just after this one.
  const Type* outer = findExceptionType(call->block());
  if (!outer) outer = findExceptionType(caller.entry());
  return outer && outer != inner;
}

/// In a `strictfp` function, it would have to become a constrained intrinsic.
bool mayComputeWithFloats(const Instruction* instruction) {
  const bool computes = isBinary(instruction->opcode()) || isCast(instruction->opcode()) ||
                        isCompare(instruction->opcode()) || instruction->callsIntrinsic();
  const auto isFloat = [](const Value* value) { return value->type()->scalar()->isFloat(); };
  return computes && (isFloat(instruction) || std::ranges::any_of(instruction->operands(), isFloat));
}

bool mayNeedOtherFloatMode(const Function& caller, const Function& callee) {
  if (callee.has(Attr::StrictFp)) return !caller.has(Attr::StrictFp);
  return caller.has(Attr::StrictFp) && hasInstruction(callee, mayComputeWithFloats);
}

bool holdsBlockAddress(const Value* value, const Function& function) {
  if (findAddressedBlock(function, value)) return true;
  const auto holds = [&](const Constant* part) { return holdsBlockAddress(part, function); };
  return value->is<Constant>() && std::ranges::any_of(value->as<Constant>()->parts(), holds);
}

/// The copy of an `asm goto` gets the addresses of its own labels. Any other address would lead from the
/// copy into the original. The bodies of other functions may be changing, so `Schedule` looks at those.
bool mayUseBlockAddressAsValue(const Function& function) {
  if (function.addressedBlocks().empty()) return false;
  const auto usesAsValue = [&](const Instruction* user) {
    return std::ranges::any_of(user->operands(), [&](const Value* operand) {
      const Block* label = findAddressedBlock(function, operand);
      const bool isOwnLabel = user->is(Opcode::CallBr) && std::ranges::count(user->successors(), label) != 0;
      return !isOwnLabel && holdsBlockAddress(operand, function);
    });
  };
  const auto isTable = [&](const Variable* variable) {
    return variable->initializer && holdsBlockAddress(variable->initializer, function);
  };
  return hasInstruction(function, usesAsValue) || std::ranges::any_of(function.module().variables(), isTable);
}

bool precedesCallOf(const Instruction* call, std::string_view name) {
  const Global* intrinsic = call->function()->module().findGlobal(name);
  if (!intrinsic) return false;
  for (const Instruction* later = call; later; later = later->next())
    if (std::ranges::count(later->operands(), intrinsic) != 0) return true;
  return false;
}

bool callsIntrinsicOf(const Instruction* call, std::initializer_list<std::string_view> families) {
  const Function* callee = call->isCall() ? call->callee()->as<Function>() : nullptr;
  if (!callee || !callee->isOtherIntrinsic()) return false;
  const std::string_view name = callee->name();
  return std::ranges::any_of(families, [&](std::string_view family) { return name.starts_with(family); });
}

/// Where one call has a convergence token, every convergent call needs one.
bool mayLackConvergenceToken(const Function& caller, const Function& callee) {
  const Module& module = caller.module();
  if (!module.findGlobal("llvm.experimental.convergence.entry") &&
      !module.findGlobal("llvm.experimental.convergence.anchor"))
    return false;
  const auto isCall = [](const Instruction* instruction) { return instruction->isCall(); };
  const auto makesToken = [](const Instruction* instruction) {
    return callsIntrinsicOf(instruction, {"llvm.experimental.convergence"});
  };
  return hasInstruction(callee, isCall) && hasInstruction(caller, makesToken);
}

/// With Arm's matrix extension, its prologue saves the caller's matrix registers and clears them.
bool startsWithNewRegisters(const Function& function) {
  return std::ranges::any_of(function.attributes().items(), [](const Attribute& attribute) {
    return attribute.key.starts_with("aarch64_new_");
  });
}

/// Up to LLVM 21, a marker on what is no known slot only fills it with poison. On a slot it kills that.
bool marksUnknownObject(const Instruction* call) {
  if (!isLifetimeMarker(builtinOf(call))) return false;
  Value* pointer = call->argument(call->argumentCount() - 1);
  return !pointer->is<Constant>() && !isCertainlyInto(pointer, isAlloca);
}

/// LLVM's rules for such a call depend on what its operands are, which an argument or a constant would
/// change.
bool mayRefuseOtherOperands(const Instruction* call) {
  if (!call->isCall()) return false;
  if (marksUnknownObject(call)) return true;
  if (std::ranges::count(call->signature().bundles, "ptrauth", &OperandBundle::tag) != 0) return true;
  const unsigned count = call->argumentCount();
  return count != 0 && call->argumentHas(count - 1, Attr::InAlloca) &&
         !call->argument(count - 1)->is(Opcode::Alloca);
}

bool isFuncletBundle(const OperandBundle& bundle) { return bundle.tag == "funclet"; }

bool isSpecialCall(const Instruction* call) {
  if (call->is(Opcode::CallBr) || call->hasFlag(flag::MustTail)) return true;
  return !std::ranges::all_of(call->signature().bundles, isFuncletBundle);
}

/// Inlining splits the call's block, which some intrinsics later in that block do not allow.
std::string_view impossibleToSplitAt(const Instruction* call) {
  if (precedesCallOf(call, "llvm.localescape") || precedesCallOf(call, "llvm.experimental.convergence.entry"))
    return "the caller's entry block must stay in one piece";
  if (precedesCallOf(call, "llvm.experimental.convergence.loop"))
    return "the header of the caller's loop must stay in one piece";
  return "";
}

std::string_view impossibleForArguments(const Instruction* call, const Function& callee,
                                        const Vocabulary& vocabulary) {
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    const std::string_view reason = impossibleForArgument(call, callee, index, vocabulary);
    if (!reason.empty()) return reason;
  }
  return "";
}

std::string_view impossibleAtCall(const Instruction* call, const Function& callee,
                                  const Vocabulary& vocabulary) {
  const Function& caller = *call->function();
  // An external body that only another shared library may replace is merely unwise to inline.
  if (callee.isReplaceable() && callee.linkage != Linkage::External) return "the linker may replace its body";
  if (hasHiddenCode(callee) || startsWithNewRegisters(callee) || call->callHas(Attr::ReturnsTwice))
    return "it needs a frame of its own";
  if (caller.has(Attr::Naked)) return "the caller has no frame";
  if (mayUseBlockAddressAsValue(callee)) return "the address of one of its blocks is taken";
  const std::string_view inBlock = impossibleToSplitAt(call);
  if (!inBlock.empty()) return inBlock;
  if (mayLackConvergenceToken(caller, callee)) return "its calls have no convergence tokens";
  if (isSpecialCall(call)) return "the call is of a special kind";
  if (isGuaranteedTailCall(call) && hasInstruction(callee, isGuaranteedTailCall))
    return "its tail calls might no longer free the frame";
  if (callee.personality && namesLocalOfOtherGroup(callee.personality, caller.comdat))
    return "its personality is local to a comdat";
  if (std::ranges::any_of(call->users(), mayRefuseOtherOperands))
    return "its result goes to a call of a special kind";
  if (call->signature().callingConvention != callee.signature().callingConvention)
    return "the call disagrees with its calling convention";
  if (mayHandleExceptionsOtherwise(call, callee)) return "it handles exceptions in another way";
  if (mayNeedOtherFloatMode(caller, callee) || caller.collector != callee.collector)
    return "it is compiled in another mode than the caller";
  const std::string_view inArguments = impossibleForArguments(call, callee, vocabulary);
  if (!inArguments.empty()) return inArguments;
  return impossibleOnTarget(caller, callee);
}

std::string_view unwiseAtCall(const Instruction* call, const Function& callee) {
  const Function& caller = *call->function();
  if (callee.isReplaceable()) return "another library may replace its body";
  if (hasFunclets(callee)) return "it has funclets, which would keep other calls from being inlined";
  if (!findDifferingAttribute(caller.attributes(), callee.attributes()).empty())
    return "it is compiled in another mode than the caller";
  if (isForOtherProcessor(caller, callee)) return "it is compiled for another processor than the caller";
  return "";
}

/// The memory of a slot is used again by the next run of the copy, so it cannot stay constant for ever.
bool mayMakeSlotInvariant(const Instruction* call) {
  const auto isComputed = [](const Value* argument) { return !argument->is<Constant>(); };
  return callsIntrinsicOf(call, {"llvm.invariant.start"}) &&
         std::ranges::any_of(call->arguments(), isComputed);
}

std::string_view impossibleInBody(const Instruction* instruction, const Function& caller) {
  for (Value* operand : instruction->operands())
    if (operand->mayHoldGlobal() && namesLocalOfOtherGroup(operand->as<Constant>(), caller.comdat))
      return "it names what is local to a comdat";
  if (!instruction->isCall()) return "";
  if (instruction->hasFlag(flag::MustTail) || instruction->callHas(Attr::NoDuplicate) ||
      mayRefuseOtherOperands(instruction))
    return "it has a call that must not be moved or copied";
  if (isReturnsTwiceCall(instruction)) return "it calls a function that returns twice";
  const bool needsOwnFrame =
      builtinOf(instruction) == Builtin::VaStart || mayMakeSlotInvariant(instruction) ||
      callsIntrinsicOf(instruction, {"llvm.localescape", "llvm.eh.return", "llvm.eh.sjlj", "llvm.gcroot",
                                     "llvm.experimental.deoptimize", "llvm.experimental.guard",
                                     "llvm.experimental.convergence", "llvm.icall.branch.funnel",
                                     "llvm.swift.async.context.addr"});
  return needsOwnFrame ? "it works on its own frame" : "";
}

std::string_view unwiseInBody(const Instruction* instruction) {
  if (instruction->isAnyOf(Opcode::IndirectBr, Opcode::CallBr)) return "it has an indirect branch";
  if (!instruction->isCall()) return "";
  // Its numbers change together with those that the landingpads give.
  if (callsIntrinsicOf(instruction, {"llvm.eh.typeid.for"})) return "";
  return inspectsFrame(instruction) ? "it looks at its own frame" : "";
}

} // namespace

bool isForcedInline(const Instruction* call) {
  // What the call says counts for more than what its callee does.
  return call->callHas(Attr::AlwaysInline) && !call->signature().function.has(Attr::NoInline);
}

Block* findAddressedBlock(const Function& function, const Value* value) {
  const CompoundKey* address = keyOf(value, ValueKind::BlockAddress);
  if (!address || address->parts[0] != &function) return nullptr;
  return std::ranges::find(function.addressedBlocks(), address->text, &Function::AddressedBlock::label)
      ->block;
}

std::string_view findObstacleAtCall(const Instruction* call, const Function& callee,
                                    const Vocabulary& vocabulary) {
  const std::string_view impossible = impossibleAtCall(call, callee, vocabulary);
  if (!impossible.empty() || isForcedInline(call)) return impossible;
  return unwiseAtCall(call, callee);
}

std::string_view findObstacleInBody(const Instruction* instruction, const Function& caller, bool isForced) {
  const std::string_view impossible = impossibleInBody(instruction, caller);
  if (!impossible.empty() || isForced) return impossible;
  return unwiseInBody(instruction);
}

} // namespace miniopt
