// lower-hints: removes the calls that only talk to the optimizer, once it has had its use of them.
//
//   %known = call i1 @llvm.is.constant.i64(i64 %n)
//   call void @llvm.assume(i1 %c)                     =>   br label %general
//   br i1 %known, label %special, label %general
//
// 1. Erase each `llvm.assume`, and what only it used. It would keep a loop from being vectorized.
// 2. Answer each `llvm.is.constant`: what is no constant by now will not become one.
// 3. Propagate those answers.
#include "transforms/pass.h"
#include "transforms/scalar/sccp.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {

void runLowerHints(Function& function, FunctionContext& context) {
  std::vector<Instruction*> assumptions;
  size_t answered = 0;
  forEachInstruction(function, [&](Instruction* call) {
    const Builtin builtin = call->is(Opcode::Call) ? builtinOf(call) : Builtin::None;
    if (builtin == Builtin::Assume) assumptions.push_back(call);
    if (builtin != Builtin::IsConstant) return;
    const bool isConstant = call->argument(0)->is<ConstantNumber>();
    context.done(call, "{} is taken to be {}", call, isConstant);
    call->replaceAndErase(makeBool(call->context(), isConstant));
    ++answered;
  });
  for (Instruction* assumption : assumptions) eraseWithDeadOperands(assumption);
  if (answered != 0) propagateConstants(function, context);
  context.count("assumptions removed", assumptions.size());
  context.count("questions answered", answered);
}

} // namespace miniopt
