// dce: removes instructions that have no use and no effect, and then what only they used.
//
//   %a = load i32, ptr %p
//   %b = add i32 %a, 1      =>   ret void
//   ret void
//
// Instructions that keep each other alive, such as an unused loop counter, are left to adce.
#include "ir/effects.h"
#include "transforms/pass.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {

void runDce(Function& function, FunctionContext& context) {
  size_t erased = 0;
  forEachInstruction(function, [&](Instruction* instruction) {
    if (!isDead(instruction)) return;
    context.done(instruction, "this instruction is removed, since nothing uses it");
    erased += eraseWithDeadOperands(instruction);
  });
  context.count("instructions removed", erased);
}

} // namespace miniopt
