// lower-expect: turns `__builtin_expect` into branch weights, which guide the layout of blocks.
//
//   %e = call i64 @llvm.expect.i64(i64 %x, i64 0)       %c = icmp ne i64 %x, 0
//   %c = icmp ne i64 %e, 0                         =>   br i1 %c, label %rare, label %usual, !prof !0
//   br i1 %c, label %rare, label %usual
//
// A hint that does not lead straight to a two-way branch is dropped.
#include "analysis/plain_calls.h"
#include "ir/arithmetic.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

constexpr uint32_t Likely = 2000;

void weighBranchesOn(const Instruction* condition, bool isExpectedTrue) {
  for (Instruction* user : condition->users())
    if (user->is(Opcode::CondBr))
      user->setAttachment("prof", user->function()->module().branchWeights(isExpectedTrue ? Likely : 1,
                                                                           isExpectedTrue ? 1 : Likely));
}

} // namespace

void runLowerExpect(Function& function, FunctionContext& context) {
  size_t lowered = 0;
  forEachInstruction(function, [&](Instruction* call) {
    const Builtin builtin = plainBuiltinOf(call);
    if (builtin != Builtin::Expect && builtin != Builtin::ExpectWithProbability) return;
    if (const Integer* expected = intValue(call->argument(1)); expected && builtin == Builtin::Expect) {
      weighBranchesOn(call, !expected->isZero());
      for (const Instruction* user : call->users())
        if (const Integer* other = user->is(Opcode::ICmp) ? intValue(user->operand(1)) : nullptr)
          weighBranchesOn(user, evaluateCompare(user->predicate(), *expected, *other));
    }
    call->replaceAndErase(call->argument(0) == call ? poisonFor(call->type()) : call->argument(0));
    ++lowered;
  });
  context.count("hints lowered", lowered);
}

} // namespace miniopt
