// deadargelim: removes the parameters that an internal function does not use, and a result that no call uses.
//
//   define internal i32 @f(i32 %used, i32 %unused)   =>   define internal void @f(i32 %used)
//
// For each function whose calls are all known, callees first:
//   1. Find the parameters that it uses.
//   2. Find whether any call uses the result.
//   3. Change its type, and all its calls.
//
// Passing a parameter on to the function itself, in the same place, is no use. Variadic functions stay.
#include "ir/module.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isUsed(const Argument* parameter, const Function& function) {
  const auto isPassedBack = [&](const Use& use) {
    // A call's first operand is its callee.
    return use.user()->isCall() && use.user()->callee() == &function &&
           use.operandIndex() == parameter->index() + 1;
  };
  return !std::ranges::all_of(parameter->uses(), isPassedBack);
}

/// It is no use that the function returns the result of a call of itself.
bool isResultUsed(const Function& function, const GlobalUses& uses) {
  for (const GlobalUses::Mention& mention : uses.of(&function)) {
    const Instruction* call = mention.use->user();
    for (const Instruction* user : call->users())
      if (!user->is(Opcode::Ret) || user->function() != &function) return true;
  }
  return false;
}

void removeDeadParts(Function& function, const GlobalUses& uses, ModuleContext& context) {
  std::vector<NewParameter> kept;
  for (Argument* parameter : function.arguments()) {
    if (isUsed(parameter, function))
      kept.push_back({parameter});
    else
      context.done(parameter, "the parameter {} is removed, since nothing uses it", parameter);
  }
  const size_t removed = function.arguments().size() - kept.size();
  const bool dropsResult = !function.resultType()->isVoid() && !isResultUsed(function, uses);
  if (removed == 0 && !dropsResult) return;
  context.count("parameters removed", removed);
  if (dropsResult) context.count("results removed");
  changeParameters(function, uses, context.facts, kept, /*keepsResult=*/!dropsResult, [] {});
}

} // namespace

void runDeadArgElim(Module& module, ModuleContext& context) {
  const GlobalUses uses(module);
  for (Function* function : functionsWithFreeType(module, uses)) removeDeadParts(*function, uses, context);
}

} // namespace miniopt
