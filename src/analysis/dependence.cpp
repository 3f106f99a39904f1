#include "analysis/dependence.h"

#include <algorithm>

namespace miniopt {
namespace {

// Beyond this, offsets could wrap round the address space of a 32-bit target.
constexpr int64_t Farthest = int64_t{1} << 30;

int64_t floorDivide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}
bool isNear(int64_t bytes) { return bytes > -Farthest && bytes < Farthest; }

} // namespace

LoopAccess LoopAccess::of(Instruction* access, const Loop& loop, Evolution& evolution) {
  const Polynomial address = evolution.of(access->address());
  return {access, address,
          access->accessType()->hasKnownSize() ? evolution.recurrenceOf(address, loop) : std::nullopt};
}

Location LoopAccess::everywhere() const {
  Location location = Location::of(instruction);
  location.size = Location::AnySize;
  return location;
}

Dependence dependenceBetween(const LoopAccess& first, const LoopAccess& second,
                             std::optional<uint64_t> rounds, AliasAnalysis& aliases) {
  using enum Dependence::Kind;
  if (!first.writes() && !second.writes()) return {None};
  if (!aliases.mayAlias(Location::of(first.instruction), Location::of(second.instruction),
                        AliasAnalysis::Rounds::Any))
    return {None};
  if (!first.path || !second.path) return {Unknown};

  const std::optional<int64_t> gap = (first.address - second.address).constant();
  const std::optional<int64_t> stride = first.stride();
  if (!gap || !stride || !isNear(*gap) || !isNear(*stride)) return {Checkable};
  // The second, `d` rounds later, overlaps the first if `low <= stride * d <= high`.
  int64_t low = *gap - second.size() + 1;
  int64_t high = *gap + first.size() - 1;
  if (*stride == 0) return {low <= 0 && high >= 0 ? Unknown : None};
  if (*stride < 0) low = -std::exchange(high, -low);
  const auto limit = static_cast<int64_t>(std::min<uint64_t>(rounds.value_or(UINT64_MAX), Farthest * 2)) - 1;
  const int64_t least = std::max(-floorDivide(-low, std::abs(*stride)), -limit);
  const int64_t most = std::min(floorDivide(high, std::abs(*stride)), limit);
  return {least > most ? None : Distance, least, most};
}

} // namespace miniopt
