// instsimplify: constprop, and then dce on what that leaves unused.
//
//   %a = add i32 %x, %y
//   %b = sub i32 %a, %y   =>   ret i32 %x
//   ret i32 %b
//
// 1. Replace each instruction that always gives a constant or an existing value, until none is left.
// 2. Erase what is then unused.
//
// It creates no instruction; instcombine does.
#include "transforms/pass.h"

namespace miniopt {

void runConstProp(Function& function, FunctionContext& context);
void runDce(Function& function, FunctionContext& context);

void runInstSimplify(Function& function, FunctionContext& context) {
  runConstProp(function, context);
  runDce(function, context);
}

} // namespace miniopt
