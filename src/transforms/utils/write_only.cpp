#include "transforms/utils/write_only.h"

#include "ir/context.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

bool promisesOnlyToWrite(const Signature& signature) {
  const MemoryEffects memory = signature.function.memory();
  if (memory.arguments == effect::Writes || memory.other == effect::Writes) return true;
  return std::ranges::any_of(signature.parameters,
                             [](const AttributeSet& parameter) { return parameter.has(Attr::WriteOnly); });
}

/// The same signature without its promises only to write.
const Signature* allowReading(Signature signature, Context& context) {
  MemoryEffects memory = signature.function.memory();
  for (uint8_t* access : {&memory.arguments, &memory.inaccessible, &memory.other})
    if (*access == effect::Writes) *access = effect::ReadWrite;
  signature.function = signature.function.withMemory(context, memory);
  std::vector<AttributeSet> parameters;
  for (const AttributeSet parameter : signature.parameters)
    parameters.push_back(parameter.without(context, {Attr::WriteOnly}));
  signature.parameters = parameters;
  return signature.intern();
}

void forgetIn(Function& caller) {
  forEachInstruction(caller, [&](Instruction* call) {
    if (!call->isCall()) return;
    const auto* callee = call->callee()->as<Function>();
    // No pass adds a load to a function that has no body here.
    if (callee && callee->isDeclaration()) return;
    if (promisesOnlyToWrite(call->signature()))
      call->setSignature(allowReading(call->signature(), caller.context()));
    if (promisesOnlyToWrite(caller.signature()))
      caller.setSignature(allowReading(caller.signature(), caller.context()));
  });
}

} // namespace

bool mayReadBackStores(const Function& function) {
  if (function.context().dialect.version >= ReadBackVersion) return true;
  return !promisesOnlyToWrite(function.signature());
}

void forgetWriteOnlyCallers(Module& module, unsigned threads) {
  if (module.context().dialect.version >= ReadBackVersion) return;
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), threads, [&](size_t index, unsigned) { forgetIn(*functions[index]); });
}

} // namespace miniopt
