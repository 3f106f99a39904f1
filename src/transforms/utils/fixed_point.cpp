// One sweep in reverse postorder, and then a worklist of the users that the sweep had already passed.
#include "transforms/utils/fixed_point.h"

#include "transforms/utils/worklist.h"

namespace miniopt {

size_t replaceToFixedPoint(const DominatorTree& tree, FunctionRef<Value*(Instruction*)> replacementFor) {
  size_t count = 0;
  Worklist again;
  const auto visit = [&](Instruction* instruction, bool isSweeping) {
    if (instruction->type()->isVoid() || instruction->isTerminator()) return;
    Value* replacement = replacementFor(instruction);
    if (!replacement) return;
    // The sweep is still to reach every user but the phis of loops.
    for (Instruction* user : instruction->users())
      if (!isSweeping || isPhi(user)) again.push(user);
    instruction->replaceAndErase(replacement);
    ++count;
  };
  for (const Block* block : tree.reversePostorder())
    for (Instruction* instruction : block->instructions()) visit(instruction, /*isSweeping=*/true);
  while (Instruction* instruction = again.pop())
    if (tree.isReachable(instruction->block())) visit(instruction, /*isSweeping=*/false);
  return count;
}

} // namespace miniopt
