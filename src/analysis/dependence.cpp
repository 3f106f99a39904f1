#include "analysis/dependence.h"

#include "ir/context.h"
#include "support/check.h"
#include "support/whole_numbers.h"

#include <algorithm>

namespace miniopt {
namespace {

// A product of two such offsets fits 64 bits.
constexpr unsigned MostOffsetBits = 30;

Location locationMovingUp(const Instruction* access) {
  return access->is(Opcode::Store) ? locationWithoutType(access) : Location::of(access);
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
  Location location = locationMovingUp(instruction);
  location.size = Location::AnySize;
  return location;
}

bool mayConflict(const Instruction* movingUp, const Instruction* passed, AliasAnalysis& aliases) {
  return aliases.mayAlias(locationMovingUp(movingUp), Location::of(passed), AliasAnalysis::Rounds::Any);
}

Dependence::Dependence(const LoopAccess& first, const LoopAccess& second, AliasAnalysis& aliases) {
  if (!first.writes() && !second.writes()) return;
  if (!mayConflict(first.instruction, second.instruction, aliases)) return;

  kind_ = Kind::Unknown;
  const std::optional<int64_t> gap = (first.address - second.address).constant();
  if (!gap || !isNear(gap.value(), first.instruction->address())) return;
  for (const LoopAccess* access : {&first, &second})
    if (!access->instruction->accessType()->hasKnownSize()) return;

  kind_ = Kind::ConstantGap;
  gap_ = *gap;
  firstSize_ = first.size();
  secondSize_ = second.size();
}

Interval Dependence::roundsApart(int64_t stride) const {
  MINIOPT_CHECK(kind_ == Kind::ConstantGap && stride != 0);
  // From where the second's last byte meets the first's first byte, to where its first meets the other's
  // last.
  const int64_t leastBytes = gap_ - secondSize_ + 1;
  const int64_t mostBytes = gap_ + firstSize_ - 1;
  if (stride > 0) return {divideUp(leastBytes, stride), divideDown(mostBytes, stride)};
  return {divideUp(-mostBytes, -stride), divideDown(-leastBytes, -stride)};
}

} // namespace miniopt
