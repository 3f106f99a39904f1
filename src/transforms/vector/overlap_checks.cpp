#include "transforms/vector/overlap_checks.h"

#include "ir/context.h"
#include "transforms/loop/expander.h"

namespace miniopt {
namespace {

// Accesses this close are the neighbours in a stencil, or the members of a struct, with no array in between.
constexpr int64_t CloseBytes = 64;

/// How far the first lies above the second, if they are close.
std::optional<int64_t> closeDistance(const Polynomial& first, const Polynomial& second) {
  const std::optional<int64_t> distance = (first - second).constant();
  return distance >= -CloseBytes && distance <= CloseBytes ? distance : std::nullopt;
}

} // namespace

/// For the bytes from the end of one range to the start of the other.
bool keepsApart(std::optional<int64_t> room, const Value* pointer) {
  return room >= 0 && isNear(room.value(), pointer);
}

bool moveInStep(const LoopAccess& first, const LoopAccess& second) {
  return first.stride() == second.stride() && first.size() == second.size() && first.isConsecutive();
}

OverlapChecks::Range OverlapChecks::Range::of(const LoopAccess& access, const Polynomial& lastRound) {
  const Polynomial start = access.path.value().start;
  const Polynomial last = access.path.value().at(lastRound);
  return access.stride() > 0 ? Range{start, last + access.size()} : Range{last, start + access.size()};
}

std::optional<OverlapChecks::Range> OverlapChecks::Range::joinedWith(const Range& other) const {
  const std::optional<int64_t> lowestAbove = closeDistance(lowest, other.lowest);
  const std::optional<int64_t> endAbove = closeDistance(end, other.end);
  if (!lowestAbove || !endAbove) return std::nullopt;
  return Range{*lowestAbove > 0 ? other.lowest : lowest, *endAbove > 0 ? end : other.end};
}

OverlapChecks::Outcome OverlapChecks::add(const LoopAccess& first, const LoopAccess& second,
                                          const Polynomial& lastRound, bool areSwapped) {
  if (!first.stride() || !second.stride()) return Outcome::CannotCompare;
  const Value* pointer = first.instruction->address();
  if (pointer->type() != second.instruction->address()->type() || !Evolution::isPlainAddress(pointer->type()))
    return Outcome::CannotCompare;

  if (moveInStep(first, second)) {
    const Polynomial leadLessOne = (second.address - first.address) * (first.stride() > 0 ? 1 : -1) - 1;
    const Polynomial inNextRound = leadLessOne + first.size();
    if (!inNextRound.isValid()) return Outcome::CannotCompare;
    addLead({pointer, first.size(), leadLessOne});
    // Then the second may not be level with the first either: it must be behind by a whole element.
    if (areSwapped) addLead({pointer, first.size(), inNextRound});
    return Outcome::InOrder;
  }

  const RangePair pair{pointer, Range::of(first, lastRound), Range::of(second, lastRound)};
  for (const Range& range : {pair.first, pair.second})
    if (!range.lowest.isValid() || !range.end.isValid()) return Outcome::CannotCompare;

  const std::optional<int64_t> roomAbove = (pair.second.lowest - pair.first.end).constant();
  const std::optional<int64_t> roomBelow = (pair.first.lowest - pair.second.end).constant();
  if (keepsApart(roomAbove, pointer) || keepsApart(roomBelow, pointer)) return Outcome::Apart;
  if (roomAbove && roomBelow) return Outcome::Overlap;
  addRanges(pair);
  return Outcome::Apart;
}

void OverlapChecks::addLead(const Lead& lead) {
  for (Lead& known : leads_) {
    const std::optional<int64_t> more = closeDistance(lead.most, known.most);
    if (!more || known.elementSize != lead.elementSize || known.pointer->type() != lead.pointer->type())
      continue;
    known.spread = std::max(known.spread, -*more);
    if (*more > 0) {
      known.most = lead.most;
      known.spread += *more;
    }
    return;
  }
  leads_.push_back(lead);
}

void OverlapChecks::addRanges(const RangePair& pair) {
  const auto absorbs = [](RangePair& known, const Range& first, const Range& second) {
    const std::optional<Range> newFirst = known.first.joinedWith(first);
    const std::optional<Range> newSecond = known.second.joinedWith(second);
    if (newFirst && newSecond) known = {known.pointer, *newFirst, *newSecond};
    return newFirst && newSecond;
  };
  for (RangePair& known : ranges_)
    if (absorbs(known, pair.first, pair.second) || absorbs(known, pair.second, pair.first)) return;
  ranges_.push_back(pair);
}

SmallVector<Value*> OverlapChecks::write(IRBuilder& builder, Value* backEdges, unsigned atOnce) const {
  // An address equals its polynomial only in the width of its offsets. Without a layout that width is a
  // guess, and an offset may wrap sooner.
  const DataLayout& layout = builder.context().layout();
  Expander expander(builder, backEdges);
  SmallVector<Value*> tests;
  for (const Lead& lead : leads_) {
    // Fewer bits can only make a far lead look near.
    Type* type = builder.context().intType(layout.leastIndexBits(lead.pointer->type()->addressSpace()));
    // The second may be level with the first, behind it, or a whole vector ahead.
    tests.push_back(builder.createCompare(Predicate::Uge, expander.write(lead.most, type),
                                          makeInt(type, lead.elementSize * atOnce - 1 + lead.spread)));
  }
  for (const RangePair& pair : ranges_) {
    Type* type = layout.isKnown() ? indexTypeOf(pair.pointer) : pair.pointer->type();
    const auto endsBefore = [&](const Range& low, const Range& high) {
      Value* end = expander.write(low.end, type);
      return builder.createCompare(Predicate::Ule, end, expander.write(high.lowest, type));
    };
    Value* isBelow = endsBefore(pair.first, pair.second);
    tests.push_back(builder.createBinary(Opcode::Or, isBelow, endsBefore(pair.second, pair.first)));
  }
  return tests;
}

} // namespace miniopt
