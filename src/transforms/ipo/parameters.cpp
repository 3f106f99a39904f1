#include "transforms/ipo/parameters.h"

#include "analysis/call_graph.h"
#include "ir/builder.h"
#include "ir/module.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Of the function, or of one call: it names parameters by position, or ties them to a frame.
bool pinsParameters(const Signature& signature) {
  if (signature.function.has(Attr::AllocSize) || signature.function.has(Attr::AllocKind)) return true;
  if (signature.function.find("vector-function-abi-variant")) return true;
  return std::ranges::any_of(signature.parameters, [](AttributeSet parameter) {
    return parameter.has(Attr::InAlloca) || parameter.has(Attr::Preallocated) ||
           parameter.has(Attr::SwiftError) || parameter.has(Attr::SwiftAsync);
  });
}

/// Such a call must have the result type of the function that it stands in.
bool endsInForwardingCall(const Block* block) {
  if (!block->terminator()->is(Opcode::Ret)) return false;
  return std::ranges::any_of(block->instructions(), [](const Instruction* call) {
    if (isGuaranteedTailCall(call)) return true;
    const Function* callee = call->isCall() ? call->directCallee() : nullptr;
    return callee && callee->name().starts_with("llvm.experimental.deoptimize");
  });
}

bool hasFixedType(const Function& function, const GlobalUses& uses) {
  if (!uses.isOnlyCalled(&function) || function.valueType()->isVariadic()) return true;
  if (hasHiddenCode(function) || function.has(Attr::OptNone)) return true;
  if (pinsParameters(function.signature()) || findAttachment(function.attachments, "callback")) return true;
  for (const GlobalUses::Mention& mention : uses.of(&function)) {
    const Instruction* call = mention.use->user();
    if (call->is(Opcode::CallBr) || call->hasFlag(flag::MustTail) || !call->signature().bundles.empty())
      return true;
    if (pinsParameters(call->signature())) return true;
  }
  return std::ranges::any_of(function.blocks(), endsInForwardingCall);
}

/// The signature of the function, or of one call, for the new type.
const Signature* rebuilt(Signature signature, Type* type, std::span<const NewParameter> parameters) {
  Context& context = type->context();
  const bool isVoid = type->result()->isVoid();
  SmallVector<AttributeSet> attributes;
  MemoryEffects memory = signature.function.memory();
  for (const NewParameter& parameter : parameters) {
    const AttributeSet kept =
        parameter.loaded ? AttributeSet() : signature.parameters[parameter.old->index()];
    attributes.push_back(isVoid ? kept.without(context, {Attr::Returned}) : kept);
    // What it reached through a pointer in memory, it now reaches through a parameter.
    if (parameter.loaded && parameter.loaded->isPointer()) memory.arguments |= memory.other;
  }
  if (memory != signature.function.memory())
    signature.function = signature.function.withMemory(context, memory);
  signature.type = type;
  signature.parameters = attributes;
  if (isVoid) signature.result = {};
  return signature.intern();
}

/// Inserts the load, if the new parameter needs one.
Value* argumentFor(const NewParameter& parameter, const Instruction* oldCall, IRBuilder& builder) {
  Value* argument = oldCall->argument(parameter.old->index());
  if (!parameter.loaded) return argument;
  Value* address = builder.createOffset(argument, parameter.offset);
  return builder.createLoad(parameter.loaded, address, parameter.alignment);
}

void returnNothing(const Function& function) {
  for (const Block* block : function.blocks()) {
    Instruction* ret = block->terminator();
    if (!ret->is(Opcode::Ret)) continue;
    IRBuilder(ret).createRet();
    ret->erase();
  }
}

void rebuildCall(Instruction* old, Type* type, std::span<const NewParameter> parameters) {
  IRBuilder builder(old);
  SmallVector<Value*> operands{old->callee()};
  for (const NewParameter& parameter : parameters) operands.push_back(argumentFor(parameter, old, builder));
  for (Block* successor : old->successors()) operands.push_back(successor);
  Instruction* call =
      builder.insert(old->function()->createInstruction(old->opcode(), type->spelledResult(), operands));
  call->setSignature(rebuilt(old->signature(), type, parameters));
  Flags flags = old->flags();
  // Only a call that gives a float may have these.
  if (call->type()->isVoid()) flags &= ~Flags{flag::FastMath};
  call->addFlags(flags);
  call->prependRecords(old->takeRecords());
  old->function()->deriveName(call, old, "");
  if (call->type() == old->type()) {
    call->setAttachments(old->attachments());
    old->function()->replaceAllUses(old, call);
  }
  old->erase();
}

} // namespace

bool isGuaranteedTailCall(const Instruction* call) {
  if (!call->isCall()) return false;
  if (call->hasFlag(flag::MustTail)) return true;
  return call->hasFlag(flag::Tail) && isOneOf(call->signature().callingConvention, "tailcc swifttailcc");
}

std::vector<Function*> functionsWithFreeType(const Module& module, const GlobalUses& uses) {
  std::vector<Function*> functions = CallGraph(module).calleeFirst();
  std::erase_if(functions, [&](const Function* function) { return hasFixedType(*function, uses); });
  return functions;
}

void changeParameters(Function& function, const GlobalUses& uses, Facts& facts,
                      std::span<const NewParameter> parameters, bool keepsResult,
                      FunctionRef<void()> rewriteBody) {
  SmallVector<Type*> types;
  SmallVector<Argument*> kept;
  for (const NewParameter& parameter : parameters) {
    types.push_back(parameter.loaded ? parameter.loaded : parameter.old->spelledType());
    kept.push_back(parameter.loaded ? nullptr : parameter.old);
  }
  Context& context = function.context();
  Type* result = keepsResult ? function.spelledValueType()->spelledResult() : context.voidType();
  Type* type = context.functionType(result, types);
  if (type->result() != function.resultType()) returnNothing(function);
  for (const GlobalUses::Mention& mention : uses.of(&function))
    rebuildCall(mention.use->user(), type, parameters);
  // What function-attrs has found is for the old type.
  facts.toEdit(function).summary.signature = nullptr;
  function.changeType(rebuilt(function.signature(), type, parameters), kept);
  rewriteBody();
}

} // namespace miniopt
