// loop-simplify: gives each loop a preheader, one back edge, and exit blocks of its own.
//
//   br i1 %c, label %loop, label %end   =>   br i1 %c, label %loop.preheader, label %end
//                                            loop.preheader: br label %loop
//
// For each loop, inner ones first, it sends a set of edges through one new block (loop_form.cpp):
//   1. those that enter the header from outside;
//   2. the back edges;
//   3. those that leave to a block which other code leads to as well.
//
// Every loop pass does this by itself. Edges out of `indirectbr` and into exception handlers cannot be moved.
#include "transforms/loop/loop_form.h"

namespace miniopt {

void runLoopSimplify(Function& function, FunctionContext& context) { simplifyLoops(function, context); }

} // namespace miniopt
