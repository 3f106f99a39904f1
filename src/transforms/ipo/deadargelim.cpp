// deadargelim: removes the parameters that an internal function does not use, and a result that no call uses.
//
//   define internal i32 @f(i32 %used, i32 %unused)   =>   define internal void @f(i32 %used)
//
// Passing a parameter on to the function itself, in the same place, is no use. Variadic functions stay.
#include "ir/module.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"

#include <algorithm>

namespace miniopt {

void runDeadArgElim(Module& module, ModuleContext& context) {
  const GlobalUses uses(module);
  for (Function* function : functionsWithFreeType(module, uses)) {
    std::vector<NewParameter> kept;
    for (Argument* parameter : function->arguments()) {
      const auto isPassedBack = [&](const Use& use) {
        return use.user()->isCall() && use.user()->callee() == function &&
               use.operandIndex() == parameter->index() + 1;
      };
      if (!std::ranges::all_of(parameter->uses(), isPassedBack))
        kept.push_back({parameter});
      else
        context.done(parameter, "the parameter {} is removed, since nothing uses it", parameter);
    }
    const auto ignoresResult = [&](const GlobalUses::Mention& mention) {
      return std::ranges::all_of(mention.use->user()->users(), [&](const Instruction* user) {
        return user->is(Opcode::Ret) && user->function() == function;
      });
    };
    const bool dropsResult =
        !function->resultType()->isVoid() && std::ranges::all_of(uses.of(function), ignoresResult);
    if (kept.size() == function->arguments().size() && !dropsResult) continue;
    context.count("parameters removed", function->arguments().size() - kept.size());
    context.count("results removed", dropsResult ? 1 : 0);
    changeParameters(*function, uses, context.facts, kept, !dropsResult, [] {});
  }
}

} // namespace miniopt
