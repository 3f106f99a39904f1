// Which values are live into and out of each block? In SSA form no fixed point is needed: walk back from each
// use until the one definition is reached.
#include "analysis/liveness.h"

namespace miniopt {
namespace {

using Values = std::vector<const LocalValue*>;

/// One value is finished before the next begins, so it can only be the last of a list.
bool isListed(const Values& values, const LocalValue* value) {
  return !values.empty() && values.back() == value;
}

void addOnce(Values& values, const LocalValue* value) {
  if (!isListed(values, value)) values.push_back(value);
}

/// `home` is the block that defines the value; null for an argument, which is live into the entry.
void walkBackFromUses(Liveness& live, const LocalValue* value, const Block* home) {
  std::vector<const Block*> pending;
  for (const Use& use : value->uses()) {
    const Block* block = blockOfUse(use);
    if (isPhi(use.user())) addOnce(live.out[block->id()], value);
    pending.push_back(block);
  }
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    if (block == home || isListed(live.in[block->id()], value)) continue;
    live.in[block->id()].push_back(value);
    for (const Block* predecessor : block->predecessors()) {
      addOnce(live.out[predecessor->id()], value);
      pending.push_back(predecessor);
    }
  }
}

} // namespace

Liveness::Liveness(const Function& function) : in(function.blockIdLimit()), out(function.blockIdLimit()) {
  for (const Argument* argument : function.arguments()) walkBackFromUses(*this, argument, nullptr);
  forEachInstruction(function, [&](const Instruction* instruction) {
    walkBackFromUses(*this, instruction, instruction->block());
  });
}

} // namespace miniopt
