// Turns stack slots into SSA values, for mem2reg and for the passes that uncover more such slots.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// What keeps an alloca in memory.
struct Obstacle {
  const Instruction* user = nullptr; ///< Null if nothing does.
  std::string_view reason;
};
Obstacle findPromotionObstacle(const Instruction* slot);

enum class Uninitialized : uint8_t { Undef, Zero };
/// The slots must have no obstacle.
void promoteSlots(std::span<Instruction* const> slots, Uninitialized uninitialized, PassContext& context);

} // namespace miniopt
