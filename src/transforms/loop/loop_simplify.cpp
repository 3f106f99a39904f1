// loop-simplify: gives each loop a preheader, one back edge, and exit blocks of its own.
//
//   br i1 %c, label %loop, label %end   =>   br i1 %c, label %loop.preheader, label %end
//                                            loop.preheader: br label %loop
//
// Every loop pass does this by itself. Edges out of `indirectbr` and into exception handlers cannot be moved.
#include "transforms/loop/loop_form.h"

namespace miniopt {

void runLoopSimplify(Function& function, FunctionContext& context) { simplifyLoops(function, context); }

} // namespace miniopt
