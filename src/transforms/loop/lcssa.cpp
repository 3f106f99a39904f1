// lcssa: lets a value leave its loop only through a phi in an exit block.
//
//   end: ret i32 %sum   =>   end: %sum.lcssa = phi i32 [ %sum, %loop ]
//                                 ret i32 %sum.lcssa
//
// It first does what loop-simplify does. The passes that need this form make it by themselves.
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_form.h"

namespace miniopt {

void runLcssa(Function& function, FunctionContext& context) {
  std::vector<const Loop*> loops;
  visitLoops(function, context, [&](const Loop& loop) { loops.push_back(&loop); });
  closeLoops(loops, context.dominators());
}

} // namespace miniopt
