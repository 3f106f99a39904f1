// instsimplify: constprop, and then dce on what that leaves unused.
//
//   %a = add i32 %x, %y
//   %b = sub i32 %a, %y   =>   ret i32 %x
//   ret i32 %b
//
// It creates no instruction; instcombine does.
#include "transforms/pass.h"

namespace miniopt {

Change runConstProp(Function& function, PassContext& context);
Change runDce(Function& function, PassContext& context);

Change runInstSimplify(Function& function, PassContext& context) {
  Change change = runConstProp(function, context);
  return change |= runDce(function, context);
}

} // namespace miniopt
