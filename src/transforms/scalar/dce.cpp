// dce: removes instructions that have no use and no effect, and then what only they used.
//
//   %a = load i32, ptr %p
//   %b = add i32 %a, 1      =>   ret void
//   ret void
//
// 1. Go through the instructions once. One is dead if it has no use, and running it has no effect that must
//    stay, such as a write, an exception or a branch.
// 2. Erase a dead one. Each operand that thereby loses its last use may be dead in turn: erase it too, and so
//    on from a worklist (utils/dead_code.cpp). That is why one pass over the function is enough.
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
