// lcssa: lets a value leave its loop only through a phi in an exit block.
//
//   end: ret i32 %sum   =>   end: %sum.lcssa = phi i32 [ %sum, %loop ]
//                                 ret i32 %sum.lcssa
//
//   1. Do what loop-simplify does.
//   2. For each value that is used after its loop, put a phi into each exit, and let those uses take the
//   phis.
//
// Both steps are in loop_form.cpp. A token stays as it is. The passes that need this form make it by
// themselves.
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_form.h"

namespace miniopt {

void runLcssa(Function& function, FunctionContext& context) {
  std::vector<const Loop*> loops;
  visitLoops(function, context, [&](const Loop& loop) { loops.push_back(&loop); });
  closeLoops(loops, context.dominators());
}

} // namespace miniopt
