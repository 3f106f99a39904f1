// mem2reg's promotion of stack slots, for the passes that make or uncover more such slots.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// What keeps an alloca in memory.
struct Obstacle {
  const Instruction* user = nullptr; ///< Null if nothing does.
  std::string_view reason;

  bool exists() const { return user != nullptr; }
};

Obstacle findPromotionObstacle(const Instruction* slot);
void explainObstacle(const Instruction* slot, const Obstacle& obstacle, const Journal& journal);

/// What a load gives before anything has been stored.
enum class Uninitialized : uint8_t { Undef, Zero };

/// Replaces the slots with SSA values. They must have no obstacle.
void promoteSlots(std::span<Instruction* const> slots, Uninitialized uninitialized, FunctionContext& context);

} // namespace miniopt
