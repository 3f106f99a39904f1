#pragma once

#include "transforms/pass.h"

#include <memory>

namespace miniopt {

/// For `mem2reg<steps>`: takes notes while the slots are promoted, one after another, and shows them.
class PromotionSteps {
public:
  PromotionSteps(const Function& function, const DominatorTree& tree);
  ~PromotionSteps();

  /// Step 3, which it does again round by round. `accesses` are the alloca and all that uses it.
  void startSlot(const Instruction* slot, std::span<Instruction* const> accesses);
  /// Step 4.
  void noteLoad(const Instruction* load, const Value* value);
  /// `phis` are the slot's own, with their entries.
  void finishSlot(std::span<Instruction* const> phis);
  /// After step 6, for all slots since the last call.
  void notePruning();
  void show(const PassContext& context);

private:
  struct Notes;
  std::unique_ptr<Notes> notes_;
};

} // namespace miniopt
