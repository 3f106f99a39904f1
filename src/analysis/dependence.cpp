#include "analysis/dependence.h"

#include "ir/context.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

// A product of two such offsets fits 64 bits.
constexpr unsigned MostOffsetBits = 30;

int64_t floorDivide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

} // namespace

bool isNear(int64_t bytes, const Value* pointer) {
  const unsigned indexBits = pointer->context().layout().indexBits(pointer->type()->addressSpace());
  const int64_t farthest = int64_t{1} << std::min(indexBits - 2, MostOffsetBits);
  return bytes > -farthest && bytes < farthest;
}

Location locationWithoutType(const Instruction* access) {
  Location location = Location::of(access);
  location.typeTag = nullptr;
  return location;
}

LoopAccess LoopAccess::of(Instruction* access, const Loop& loop, Evolution& evolution) {
  const Polynomial address = evolution.of(access->address());
  const std::optional<Recurrence> path = evolution.recurrenceOf(address, loop);
  if (!path || !access->accessType()->hasKnownSize() ||
      !isNear(path->step.constant().value_or(0), access->address()))
    return {access, address, std::nullopt};
  return {access, address, path};
}

Location LoopAccess::everywhere() const {
  Location location = writes() ? locationWithoutType(instruction) : Location::of(instruction);
  location.size = Location::AnySize;
  return location;
}

Dependence dependenceBetween(const LoopAccess& first, const LoopAccess& second,
                             std::optional<uint64_t> rounds, AliasAnalysis& aliases) {
  using enum Dependence::Kind;
  if (!first.writes() && !second.writes()) return {None};
  const Location movingUp =
      first.writes() ? locationWithoutType(first.instruction) : Location::of(first.instruction);
  if (!aliases.mayAlias(movingUp, Location::of(second.instruction), AliasAnalysis::Rounds::Any))
    return {None};

  const std::optional<int64_t> gap = (first.address - second.address).constant();
  if (!gap || !isNear(gap.value(), first.instruction->address())) return {Checkable};
  // With a constant gap, both move as the store does.
  const std::optional<int64_t> stride = first.stride();
  MINIOPT_CHECK(stride.value_or(0) != 0);
  // The second, `d` rounds later, overlaps the first if `low <= stride * d <= high`.
  int64_t low = *gap - second.size() + 1;
  int64_t high = *gap + first.size() - 1;
  if (*stride < 0) low = -std::exchange(high, -low);
  const auto limit = static_cast<int64_t>(std::min<uint64_t>(rounds.value_or(UINT64_MAX), UINT32_MAX)) - 1;
  const int64_t least = std::max(-floorDivide(-low, std::abs(*stride)), -limit);
  const int64_t most = std::min(floorDivide(high, std::abs(*stride)), limit);
  return {least > most ? None : Distance, least, most};
}

} // namespace miniopt
