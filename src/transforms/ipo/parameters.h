// Changes a function's type, and all its calls with it.
#pragma once

#include "analysis/global_uses.h"
#include "ir/facts.h"

namespace miniopt {

/// A parameter of the new type: an old one as it was, or a value that the caller loads through an old one.
struct NewParameter {
  Argument* old;
  Type* loaded = nullptr;
  int64_t offset = 0;
  uint64_t alignment = 0;
};

/// The callee gets the address of a copy on the stack, not the address that the call names.
inline bool isPassedOnStack(AttributeSet parameter) {
  return parameter.has(Attr::ByVal) || parameter.has(Attr::InAlloca) || parameter.has(Attr::Preallocated);
}

/// It is sure to reuse the frame only while the `ret` after it returns its result.
bool isGuaranteedTailCall(const Instruction* call);

/// The functions whose calls are all known and can be rebuilt, callees first.
std::vector<Function*> functionsWithFreeType(const Module& module, const GlobalUses& uses);

/// `rewriteBody` runs once the function has its new parameters. It must leave no use of those that go, except
/// as arguments of the function's own calls. Without `keepsResult`, no call's result may be used.
void changeParameters(Function& function, const GlobalUses& uses, Facts& facts,
                      std::span<const NewParameter> parameters, bool keepsResult,
                      FunctionRef<void()> rewriteBody);

} // namespace miniopt
