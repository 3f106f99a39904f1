// lower-expect: turns `__builtin_expect` into branch weights, which guide the layout of blocks.
//
//   %e = call i64 @llvm.expect.i64(i64 %x, i64 0)       %c = icmp ne i64 %x, 0
//   %c = icmp ne i64 %e, 0                         =>   br i1 %c, label %rare, label %usual, !prof !0
//   br i1 %c, label %rare, label %usual
//
// 1. Weigh each branch on the hint, or on a compare of the hint with a constant.
// 2. Replace the hint by the value that it passes through.
//
// A hint that does not lead straight to a two-way branch is dropped, as is one with a probability.
#include "analysis/plain_calls.h"
#include "ir/arithmetic.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// Only the ratio counts. It is large so that the back end treats the other path as cold.
constexpr uint32_t LikelyWeight = 2000;
constexpr uint32_t UnlikelyWeight = 1;

void weighBranchesOn(const Instruction* condition, bool isExpectedTrue) {
  Module& module = condition->function()->module();
  const uint32_t ifTrue = isExpectedTrue ? LikelyWeight : UnlikelyWeight;
  const uint32_t ifFalse = isExpectedTrue ? UnlikelyWeight : LikelyWeight;
  for (Instruction* user : condition->users())
    if (user->is(Opcode::CondBr)) user->setAttachment("prof", module.branchWeights(ifTrue, ifFalse));
}

/// Step 1.
void weighBranches(const Instruction* hint) {
  const Integer* expected = intValue(hint->argument(1));
  if (!expected) return;
  weighBranchesOn(hint, !expected->isZero());
  for (const Instruction* user : hint->users()) {
    if (!user->is(Opcode::ICmp)) continue;
    if (const Integer* other = intValue(user->operand(1)))
      weighBranchesOn(user, evaluateCompare(user->predicate(), *expected, *other));
  }
}

/// Step 2.
void removeHint(Instruction* hint) {
  Value* passed = hint->argument(0);
  // In unreachable code, a hint may be its own argument.
  hint->replaceAndErase(passed == hint ? poisonFor(hint->type()) : passed);
}

} // namespace

void runLowerExpect(Function& function, FunctionContext& context) {
  size_t lowered = 0;
  forEachInstruction(function, [&](Instruction* instruction) {
    const Builtin builtin = plainBuiltinOf(instruction);
    if (!isAnyOf(builtin, Builtin::Expect, Builtin::ExpectWithProbability)) return;
    if (builtin == Builtin::Expect) weighBranches(instruction);
    removeHint(instruction);
    ++lowered;
  });
  context.count("hints lowered", lowered);
}

} // namespace miniopt
