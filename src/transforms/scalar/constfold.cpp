// constfold: computes the instructions whose operands are all constants.
//
//   %a = mul i32 6, 7
//   %b = icmp eq i32 %a, 42   =>   ret i1 true
//   ret i1 %b
//
// 1. Replace each instruction that has only constant operands, or is a phi of one constant, by its result.
// 2. Look again at the users of what was replaced, until nothing changes.
//
// Results are bit-exact. A division by zero is left to happen at run time, and of the float types only
// float and double are computed.
#include "ir/fold.h"
#include "transforms/pass.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/simplify.h"

namespace miniopt {

void runConstFold(Function&, FunctionContext& context) {
  const size_t folded = replaceToFixedPoint(context.dominators(), [&](Instruction* instruction) -> Value* {
    Value* result = isPhi(instruction) ? singleValueOf(instruction, nullptr) : foldInstruction(instruction);
    if (!result || !result->is<Constant>()) return nullptr;
    context.done(instruction, "{} is always {}", instruction, result);
    return result;
  });
  context.count("instructions folded", folded);
}

} // namespace miniopt
