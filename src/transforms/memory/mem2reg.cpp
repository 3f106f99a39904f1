// mem2reg: keeps local variables in SSA values instead of memory.
//
//   %x = alloca i32
//   store i32 1, ptr %x      ; in %then       merge:
//   store i32 2, ptr %x      ; in %else   =>    %x.merge.phi0 = phi i32 [ 1, %then ], [ 2, %else ]
//   %v = load i32, ptr %x    ; in %merge
//
// A variable qualifies if it is only loaded and stored, whole and as its own type; sroa splits those that
// are used in parts. An alloca in a loop gives fresh memory each time round, so it counts as a store of
// undef.
#include "transforms/utils/promote.h"

namespace miniopt {

void runMem2Reg(Function& function, FunctionContext& context) {
  std::vector<Instruction*> remaining;
  forEachInstruction(function, [&](Instruction* instruction) {
    if (instruction->is(Opcode::Alloca)) remaining.push_back(instruction);
  });
  const Uninitialized uninitialized =
      context.hasParameter("uninit=zero") ? Uninitialized::Zero : Uninitialized::Undef;
  // Promoting a variable that held another one's address can free that one too.
  for (;;) {
    const auto ready = std::ranges::stable_partition(
        remaining, [](const Instruction* slot) { return findPromotionObstacle(slot).user != nullptr; });
    if (ready.empty()) break;
    promoteSlots(ready, uninitialized, context);
    remaining.erase(ready.begin(), ready.end());
  }
  if (context.explains()) {
    for (const Instruction* slot : remaining) {
      const auto [user, reason] = findPromotionObstacle(slot);
      context.missed(slot, "{} stays in memory: {}", slot, reason)
          .because(user == slot ? nullptr : user, "here");
    }
  }
}

} // namespace miniopt
