#include "transforms/ipo/parameters.h"

#include "analysis/call_graph.h"
#include "ir/builder.h"
#include "ir/module.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

bool hasFixedType(const Function& function, const GlobalUses& uses) {
  if (!uses.isOnlyCalled(&function) || function.valueType()->isVariadic() ||
      identifyBuiltin(function.name(), function.valueType()) != Builtin::None)
    return true;
  for (const Attr attribute :
       {Attr::Naked, Attr::OptNone, Attr::AllocSize, Attr::AllocKind, Attr::PresplitCoroutine})
    if (function.has(attribute)) return true;
  for (const AttributeSet parameter : function.signature().parameters)
    for (const Attr attribute : {Attr::InAlloca, Attr::Preallocated, Attr::SwiftError, Attr::Returned})
      if (parameter.has(attribute)) return true;
  for (const GlobalUses::Mention& mention : uses.of(&function))
    if (const Instruction* call = mention.use->user();
        call->hasFlag(flag::MustTail) || call->is(Opcode::CallBr) || !call->signature().bundles.empty())
      return true;
  return std::ranges::any_of(function.blocks(), [](const Block* block) {
    return block->terminator()->is(Opcode::Ret) &&
           std::ranges::any_of(block->instructions(),
                               [](const Instruction* call) { return call->hasFlag(flag::MustTail); });
  });
}

const Signature* rebuilt(Signature signature, Type* type, std::span<const NewParameter> parameters) {
  SmallVector<AttributeSet> attributes;
  for (const NewParameter& parameter : parameters)
    attributes.push_back(parameter.loaded ? AttributeSet() : signature.parameters[parameter.old->index()]);
  signature.type = type;
  signature.parameters = attributes;
  if (type->result()->isVoid()) signature.result = {};
  return signature.intern();
}

void rebuildCall(Instruction* old, Type* type, std::span<const NewParameter> parameters) {
  IRBuilder builder(old);
  SmallVector<Value*> operands{old->callee()};
  for (const NewParameter& parameter : parameters) {
    Value* argument = old->argument(parameter.old->index());
    operands.push_back(parameter.loaded ? builder.createLoad(parameter.loaded,
                                                             builder.createOffset(argument, parameter.offset),
                                                             parameter.alignment)
                                        : argument);
  }
  for (Block* successor : old->successors()) operands.push_back(successor);
  Instruction* call =
      builder.insert(old->function()->createInstruction(old->opcode(), type->spelledResult(), operands));
  call->setSignature(rebuilt(old->signature(), type, parameters));
  call->addFlags(old->flags() & (call->type()->isVoid() ? ~Flags{flag::FastMath} : ~Flags{0}));
  call->prependRecords(old->takeRecords());
  old->function()->deriveName(call, old, "");
  if (call->type() == old->type()) {
    call->setAttachments(old->attachments());
    old->function()->replaceAllUses(old, call);
  }
  old->erase();
}

} // namespace

std::vector<Function*> functionsWithFreeType(const Module& module, const GlobalUses& uses) {
  std::vector<Function*> functions = CallGraph(module).calleeFirst();
  std::erase_if(functions, [&](const Function* function) { return hasFixedType(*function, uses); });
  return functions;
}

void changeParameters(Function& function, const GlobalUses& uses, std::span<const NewParameter> parameters,
                      bool keepsResult, FunctionRef<void()> rewriteBody) {
  SmallVector<Type*> types;
  SmallVector<Argument*> kept;
  for (const NewParameter& parameter : parameters) {
    types.push_back(parameter.loaded ? parameter.loaded : parameter.old->spelledType());
    kept.push_back(parameter.loaded ? nullptr : parameter.old);
  }
  Context& context = function.context();
  Type* type = context.functionType(
      keepsResult ? function.spelledValueType()->spelledResult() : context.voidType(), types);
  if (type->result() != function.resultType()) {
    for (const Block* block : function.blocks()) {
      if (Instruction* ret = block->terminator(); ret->is(Opcode::Ret)) {
        IRBuilder(ret).createRet();
        ret->erase();
      }
    }
  }
  for (const GlobalUses::Mention& mention : uses.of(&function))
    rebuildCall(mention.use->user(), type, parameters);
  function.changeType(rebuilt(function.signature(), type, parameters), kept);
  rewriteBody();
}

} // namespace miniopt
