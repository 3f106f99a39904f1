#include "analysis/dependence.h"

#include "ir/context.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

// A product of two such offsets fits 64 bits.
constexpr unsigned MostOffsetBits = 30;

/// Both take a positive divisor.
int64_t divideDown(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}
int64_t divideUp(int64_t dividend, int64_t divisor) { return -divideDown(-dividend, divisor); }

Location locationMovingUp(const LoopAccess& access) {
  return access.writes() ? locationWithoutType(access.instruction) : Location::of(access.instruction);
}

} // namespace

bool isNear(int64_t bytes, const Value* pointer) {
  const unsigned indexBits = pointer->context().layout().indexBits(pointer->type()->addressSpace());
  // A quarter of the address space, at the most.
  const int64_t farthest = int64_t{1} << std::min(indexBits - 2, MostOffsetBits);
  return bytes > -farthest && bytes < farthest;
}

Location locationWithoutType(const Instruction* access) {
  Location location = Location::of(access);
  location.typeTag = nullptr;
  return location;
}

LoopAccess LoopAccess::of(Instruction* access, const Loop& loop, Evolution& evolution) {
  return at(evolution.of(access->address()), access, loop, evolution);
}

LoopAccess LoopAccess::at(const Polynomial& address, Instruction* access, const Loop& loop,
                          Evolution& evolution) {
  const std::optional<Recurrence> path = evolution.recurrenceOf(address, loop);
  if (!path || !access->accessType()->hasKnownSize()) return {access, address, std::nullopt};
  const bool strideMayWrap = !isNear(path->step.constant().value_or(0), access->address());
  if (strideMayWrap) return {access, address, std::nullopt};
  return {access, address, path};
}

Location LoopAccess::everywhere() const {
  Location location = locationMovingUp(*this);
  location.size = Location::AnySize;
  return location;
}

Dependence::Dependence(const LoopAccess& first, const LoopAccess& second, AliasAnalysis& aliases)
    : pointer_(first.instruction->address()) {
  if (!first.writes() && !second.writes()) return;
  const Location other = Location::of(second.instruction);
  if (!aliases.mayAlias(locationMovingUp(first), other, AliasAnalysis::Rounds::Any)) return;

  kind_ = Kind::Unknown;
  const std::optional<int64_t> gap = (first.address - second.address).constant();
  if (!gap || !isNear(gap.value(), pointer_)) return;
  for (const LoopAccess* access : {&first, &second})
    if (!access->instruction->accessType()->hasKnownSize()) return;

  kind_ = Kind::ConstantGap;
  gap_ = *gap;
  firstSize_ = first.size();
  secondSize_ = second.size();
}

Interval Dependence::roundsApart(int64_t stride, int64_t alreadyMoved) const {
  MINIOPT_CHECK(kind_ == Kind::ConstantGap && stride != 0);
  // From where the second's last byte meets the first's first byte, to where its first meets the other's
  // last.
  const int64_t leastBytes = gap_ - alreadyMoved - secondSize_ + 1;
  const int64_t mostBytes = gap_ - alreadyMoved + firstSize_ - 1;
  if (stride > 0) return {divideUp(leastBytes, stride), divideDown(mostBytes, stride)};
  return {divideUp(-mostBytes, -stride), divideDown(-leastBytes, -stride)};
}

std::optional<uint64_t> Dependence::nearestReversal(int64_t outerStride, int64_t innerStride) const {
  // Elements of one array overlap wholly or not at all.
  if (firstSize_ != secondSize_ || firstSize_ == 0) return std::nullopt;
  for (const int64_t bytes : {gap_, outerStride, innerStride})
    if (!isNear(bytes, pointer_) || bytes % firstSize_ != 0) return std::nullopt;

  if (outerStride == 0 || innerStride == 0) {
    // If just one loop moves an address, then two that meet are in the same round of that loop.
    const bool meetInOneRound = gap_ == 0 && outerStride != innerStride;
    if (!meetInOneRound) return std::nullopt;
    return Never;
  }

  // With this, each number of inner rounds has just one number of outer rounds that leads to an overlap.
  if (innerStride % outerStride != 0 || gap_ % outerStride != 0) return std::nullopt;
  // The one number is linear in the other, so it is least where it changes sign, or at the edge.
  const int64_t signChange = gap_ / innerStride;
  uint64_t nearest = Never;
  for (const int64_t innerRounds : {int64_t{-1}, int64_t{1}, signChange - 1, signChange, signChange + 1}) {
    const int64_t outerRounds = roundsApart(outerStride, innerStride * innerRounds).least;
    const bool isReversed = outerRounds * innerRounds < 0;
    if (isReversed) nearest = std::min<uint64_t>(nearest, std::abs(outerRounds));
  }
  return nearest;
}

} // namespace miniopt
