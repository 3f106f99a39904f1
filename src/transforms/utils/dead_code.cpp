// Erases dead code from a worklist. An operand joins the list at the moment when it loses its last use, so it
// is listed once at most.
#include "transforms/utils/dead_code.h"

#include "ir/effects.h"
#include "support/small_vector.h"

namespace miniopt {

size_t eraseWithDeadOperands(Instruction* instruction) {
  size_t count = 0;
  SmallVector<Instruction*> dead{instruction};
  while (!dead.empty()) {
    Instruction* next = dead.back();
    dead.pop_back();
    for (Use& use : next->operandUses()) {
      auto* operand = use.get()->as<Instruction>();
      use.set(nullptr);
      if (operand && isDead(operand)) dead.push_back(operand);
    }
    next->erase();
    ++count;
  }
  return count;
}

size_t eraseIfDead(Instruction* instruction) {
  if (instruction->isErased() || !isDead(instruction)) return 0;
  return eraseWithDeadOperands(instruction);
}

} // namespace miniopt
