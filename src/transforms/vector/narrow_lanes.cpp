// C computes with bytes as `int`s, which would take four times the registers. Where only the low bits of a
// result are used, this finds narrower lanes for it, going from each value's users back to its operands.
//
//   trunc (lshr (mul (zext i8 %a), (zext i8 %b)), 8) to i8   =>   the product and the shift in lanes of 16
//   bits
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace miniopt {
namespace {

/// The low bits of its result follow from the low bits of its operands.
bool canNarrow(const Instruction* instruction, const VectorPlan& plan) {
  using enum Opcode;
  if (!plan.needed.contains(instruction) || plan.inductions.contains(instruction)) return false;
  if (isShift(instruction->opcode())) {
    const Integer* amount = intValue(instruction->operand(1));
    return amount && amount->low64() < amount->width();
  }
  return instruction->isAnyOf(Add, Sub, Mul, And, Or, Xor, ZExt, SExt, Trunc);
}

/// An address is computed anew from all bits of its index, even if the original cuts that down and widens it.
bool isGatherIndex(const Instruction* instruction, const VectorPlan& plan) {
  return std::ranges::any_of(plan.accesses,
                             [&](const VectorAccess& access) { return access.index.value == instruction; });
}

unsigned bitsToCompute(const Instruction* instruction, const VectorPlan& plan) {
  if (isGatherIndex(instruction, plan)) return WidestLane;
  uint64_t bits = NarrowestLane;
  for (const Instruction* user : instruction->users()) {
    if (!canNarrow(user, plan)) return WidestLane;
    bits = std::max<uint64_t>(bits, plan.laneBitsOf(user));
  }
  if (!isShift(instruction->opcode())) return std::bit_ceil(bits);
  const uint64_t amount = intValue(instruction->operand(1))->low64();
  return std::bit_ceil(instruction->is(Opcode::Shl) ? std::max(bits, amount + 1) : bits + amount);
}

} // namespace

void narrowLanes(VectorPlan& plan) {
  for (const Block* block : std::views::reverse(plan.loop->blocks())) {
    for (const Instruction* instruction : block->reversed()) {
      if (!canNarrow(instruction, plan)) continue;
      const unsigned bits = bitsToCompute(instruction, plan);
      if (bits < instruction->type()->width()) plan.narrowed.emplace(instruction, bits);
    }
  }
}

} // namespace miniopt
