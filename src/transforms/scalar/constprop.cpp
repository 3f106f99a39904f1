// constprop: folds constants, applies identities and removes phis of one value, until nothing is left to do.
//
//   %zero = sub i32 4, 4
//   %y = add i32 %x, %zero   =>   ret i32 %x
//   ret i32 %y
//
// 1. Replace each instruction for which `simplify` finds a constant or an existing value.
// 2. Look again at the users of what was replaced, until nothing changes.
//
// It creates no instruction and leaves every branch in place, so it does not see that a phi's entry comes
// from a branch never taken; sccp does.
#include "transforms/pass.h"
#include "transforms/utils/simplify.h"

namespace miniopt {

void runConstProp(Function&, FunctionContext& context) {
  const DominatorTree& tree = context.dominators();
  const size_t replaced = replaceToFixedPoint(
      tree, [&](Instruction* instruction) { return simplifyAndExplain(instruction, &tree, context); });
  context.count("instructions replaced", replaced);
}

} // namespace miniopt
