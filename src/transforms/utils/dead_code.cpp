#include "transforms/utils/dead_code.h"

#include "ir/effects.h"
#include "support/small_vector.h"

namespace miniopt {

size_t eraseWithDeadOperands(Instruction* instruction) {
  size_t count = 0;
  for (SmallVector<Instruction*> dead{instruction}; !dead.empty(); ++count) {
    Instruction* next = dead.back();
    dead.pop_back();
    for (Use& use : next->operandUses()) {
      auto* operand = use.get()->as<Instruction>();
      use.set(nullptr);
      if (operand && isDead(operand)) dead.push_back(operand);
    }
    next->erase();
  }
  return count;
}

size_t eraseIfDead(Instruction* instruction) {
  return !instruction->isErased() && isDead(instruction) ? eraseWithDeadOperands(instruction) : 0;
}

} // namespace miniopt
