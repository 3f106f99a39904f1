#include "transforms/utils/ssa_repair.h"

#include "ir/restrictions.h"
#include "support/check.h"
#include "support/small_vector.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isOnlyUsedInItsBlock(const Instruction* value) {
  return std::ranges::all_of(value->users(), [&](const Instruction* user) {
    // A phi uses its operand at the end of a predecessor.
    return user->block() == value->block() && !isPhi(user);
  });
}

Value* valueReaching(const Use& use, SsaBuilder& ssa) {
  Block* block = blockOfUse(use);
  return isPhi(use.user()) ? ssa.valueAtEnd(block) : ssa.valueAtStart(block);
}

} // namespace

void SsaRepair::noteCopy(Instruction* original, Block* block, Value* copy) {
  if (isOnlyUsedInItsBlock(original)) return;
  const auto [entry, isNew] = indexOf_.try_emplace(original, variables_.size());
  if (isNew) variables_.push_back({original, {}});
  variables_[entry->second].copies.push_back({block, copy});
}

void SsaRepair::mend(Function& function, const DominatorTree& tree) {
  SsaBuilder ssa(function, tree);
  SmallVector<Use*> uses;
  for (const auto& [original, copies] : variables_) {
    uses.clear();
    for (Use& use : original->uses())
      if (blockOfUse(use) != original->block()) uses.push_back(&use);
    if (uses.empty()) continue;
    MINIOPT_CHECK(mayBeRerouted(original));
    MINIOPT_CHECK(!original->is(Opcode::Alloca));

    ssa.startVariable(original->spelledType(), poisonFor(original->type()));
    ssa.define(original->block(), original);
    for (const auto& [block, value] : copies) ssa.define(block, value);

    const size_t firstPhi = ssa.phis().size();
    for (Use* use : uses) use->set(valueReaching(*use, ssa));
    ssa.finishVariable();
    for (Instruction* phi : std::span(ssa.phis()).subspan(firstPhi)) function.deriveName(phi, original, "");
  }
  pruneNewPhis(ssa.phis(), tree);
  variables_.clear();
  indexOf_.clear();
}

} // namespace miniopt
