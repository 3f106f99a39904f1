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

/// The address at which the record says that its variable lives; null for any other kind of record.
const Value* declaredAddress(const DebugRecord& record);

enum class Uninitialized : uint8_t { Undef, Zero };
/// The slots must have no obstacle.
void promoteSlots(std::span<Instruction* const> slots, Uninitialized uninitialized, FunctionContext& context);

} // namespace miniopt
