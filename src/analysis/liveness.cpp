// In SSA form no fixed point is needed: walk back from each use until the one definition is reached.
#include "analysis/liveness.h"

namespace miniopt {

Liveness::Liveness(const Function& function) : in(function.blockIdLimit()), out(function.blockIdLimit()) {
  const auto follow = [&](const LocalValue* value, const Block* home) {
    const auto add = [&](std::vector<const LocalValue*>& values) {
      const bool isNew = values.empty() || values.back() != value;
      if (isNew) values.push_back(value);
      return isNew;
    };
    std::vector<const Block*> pending;
    for (const Use& use : value->uses()) {
      pending.push_back(blockOfUse(use));
      if (isPhi(use.user())) add(out[pending.back()->id()]);
    }
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      if (block == home || !add(in[block->id()])) continue;
      for (const Block* predecessor : block->predecessors()) {
        add(out[predecessor->id()]);
        pending.push_back(predecessor);
      }
    }
  };
  for (const Argument* argument : function.arguments()) follow(argument, nullptr);
  forEachInstruction(function,
                     [&](const Instruction* instruction) { follow(instruction, instruction->block()); });
}

} // namespace miniopt
