// How often a loop goes round, and whether it ends. An exit is counted if its test compares a value that
// moves by a constant step with one that the loop does not change, and the first cannot wrap on its way:
// by a flag, by the room beyond the bound, or because the loop would then never end, and must.
#include "analysis/trip_count.h"

#include "analysis/address.h"
#include "analysis/known_bits.h"
#include "analysis/pragmas.h"
#include "ir/arithmetic.h"
#include "ir/context.h"
#include "ir/effects.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

using Reading = Evolution::Reading;

std::optional<uint64_t> constantCount(const TripCount& trips) {
  const unsigned width = trips.type->width();
  const std::optional<int64_t> distance = trips.distance().constant();
  if (!distance) return std::nullopt;
  const uint64_t gap = Integer(width, *distance).low64();
  if (trips.stays == Predicate::Ne)
    return gap % trips.stride == 0 ? std::optional(gap / trips.stride) : std::nullopt;

  const std::optional<int64_t> first = trips.first.constant();
  if (!first && !trips.isExact) return std::nullopt;
  const int64_t leastGap = trips.isStrict() ? 1 : 0;
  const bool staysAtFirst =
      first ? evaluateCompare(trips.stays, Integer(width, *first), Integer(width, trips.bound.constantPart()))
            : *distance >= leastGap;
  if (!staysAtFirst) return 0;
  const uint64_t more = (gap - leastGap) / trips.stride;
  return more < Integer::allOnes(width).low64() ? std::optional(more + 1) : std::nullopt;
}

/// Whether the loop has undefined behaviour if it goes on for ever.
bool mayNotGoOnForEver(const Loop& loop) {
  // A loop that must make progress may still go on for ever if it does something that can be seen.
  const auto isQuiet = [](const Block* block) {
    return std::ranges::all_of(block->instructions(), [](const Instruction* instruction) {
      return instruction->isPlainAccess() || !mayWrite(instruction) ||
             isLifetimeMarker(builtinOf(instruction));
    });
  };
  const bool mustProgress =
      loop.header()->function()->has(Attr::MustProgress) || Pragmas(loop).promisesProgress();
  return mustProgress && std::ranges::all_of(loop.blocks(), isQuiet);
}

bool mustEndByItsOnlyTest(const Loop& loop) {
  const auto allContinue = [](const Block* block) {
    return std::ranges::all_of(block->instructions(),
                               [](const Instruction* instruction) { return alwaysContinues(instruction); });
  };
  return mayNotGoOnForEver(loop) && loop.exitingBlocks().size() == 1 &&
         std::ranges::all_of(loop.blocks(), allContinue);
}

/// How far the bound is, at least, from the number at which the counter wraps.
uint64_t roomBeyond(const Value* bound, const TripCount& trips) {
  if (trips.stays == Predicate::Ne || !bound->type()->isInteger()) return 0;
  const KnownBits known = knownBitsOf(bound);
  // These bits keep it away from that number. The sign counts the other way.
  const uint64_t away = trips.rises ? known.zeros : known.ones;
  const uint64_t towards = trips.rises ? known.ones : known.zeros;
  const uint64_t sign = isSigned(trips.stays) ? Integer::signedMin(trips.type->width()).low64() : 0;
  return ((away & ~sign) | (towards & sign)) & lowMask(trips.type->width());
}

/// For a counter that has no flag to say so.
bool stopsBeforeWrapping(const TripCount& trips, const Value* bound, const Loop& loop) {
  const uint64_t farthestBeyond = trips.stride - (trips.isStrict() ? 1 : 0);
  if (farthestBeyond == 0 || farthestBeyond <= roomBeyond(bound, trips)) return true;
  // In steps of a power of two it would come back to the same values, all of which pass the test.
  return std::has_single_bit(trips.stride) && mustEndByItsOnlyTest(loop);
}

bool movesTowardsBound(Predicate stays, bool rises) {
  return holdsFor(stays, rises ? outcome::Less : outcome::Greater);
}

/// Addresses count only where they are plain unsigned numbers of a known width.
bool comparesNumbers(const Instruction* test) {
  const Type* type = test->operand(0)->type();
  if (!type->isPointer()) return true;
  return test->context().layout().isKnown() && Evolution::isPlainAddress(type) &&
         !isSigned(test->predicate());
}

/// The guard is not needed if the branches before the loop show that the bound has not been passed.
void dropNeedlessGuard(TripCount& trips, const Loop& loop, Evolution& evolution) {
  if (!trips.needsGuard || trips.stride != 1 || trips.constant) return;
  const Polynomial backEdges = trips.distance() + (trips.isStrict() ? 0 : 1);
  trips.needsGuard = !evolution.isNonNegativeIn(backEdges, loop.header());
}

/// For a loop that goes on while `moving stays fixed`.
std::optional<TripCount> countUntil(const Loop& loop, Value* moving, Predicate stays, Value* fixed,
                                    Evolution& evolution) {
  const Reading exact = isSigned(stays) || stays == Predicate::Ne ? Reading::Signed : Reading::Unsigned;
  std::optional<Recurrence> counter = evolution.recurrenceOf(moving, loop, exact);
  const bool neverWraps = counter.has_value();
  if (!neverWraps) counter = evolution.recurrenceOf(moving, loop);
  if (!counter || !counter.value().step.constant()) return std::nullopt;
  Polynomial bound = evolution.of(fixed, exact);
  const bool isExact = neverWraps && evolution.isInvariant(bound, loop);
  if (!isExact) bound = evolution.of(fixed);
  if (!evolution.isInvariant(bound, loop)) return std::nullopt;

  Type* type = moving->type()->isPointer() ? indexTypeOf(moving) : moving->type();
  const int64_t step = neverWraps ? counter->step.constantPart()
                                  : Integer(type->width(), counter->step.constantPart()).signed64();
  const uint64_t stride = step < 0 ? -static_cast<uint64_t>(step) : step;
  if (step == 0 || stride > Integer::signedMax(type->width()).low64()) return std::nullopt;
  if (!movesTowardsBound(stays, step > 0)) return std::nullopt;

  TripCount trips{.first = counter->start,
                  .bound = bound,
                  .stays = stays,
                  .rises = step > 0,
                  .stride = stride,
                  .type = type,
                  .needsGuard = stays != Predicate::Ne,
                  .constant = std::nullopt,
                  .isExact = isExact};
  if (!neverWraps && !stopsBeforeWrapping(trips, fixed, loop)) return std::nullopt;
  if (!trips.distance().isValid()) return std::nullopt;
  trips.constant = constantCount(trips);
  const bool stepsOverBound = trips.distance().constant() && !trips.constant && stays == Predicate::Ne;
  if (stepsOverBound) return std::nullopt;
  if (isExact) dropNeedlessGuard(trips, loop, evolution);
  return trips;
}

} // namespace

std::optional<TripCount> tripCountAt(const Loop& loop, const Block* exiting, Evolution& evolution) {
  const Instruction* branch = exiting->terminator();
  const Instruction* test = branch->is(Opcode::CondBr) ? branch->condition()->as(Opcode::ICmp) : nullptr;
  if (!test || !loop.containsDirectly(exiting)) return std::nullopt;
  if (!loop.latch() || !evolution.tree().dominates(exiting, loop.latch())) return std::nullopt;
  if (!comparesNumbers(test)) return std::nullopt;

  const Predicate stays =
      loop.contains(branch->successor(0)) ? test->predicate() : inverse(test->predicate());
  std::optional<TripCount> trips = countUntil(loop, test->operand(0), stays, test->operand(1), evolution);
  return trips ? trips : countUntil(loop, test->operand(1), swapped(stays), test->operand(0), evolution);
}

std::optional<TripCount> tripCountOf(const Loop& loop, Evolution& evolution) {
  const SmallVector<Block*, 4> exiting = loop.exitingBlocks();
  return exiting.size() == 1 && exiting[0] == loop.latch() ? tripCountAt(loop, exiting[0], evolution)
                                                           : std::nullopt;
}

bool isSureToEnd(const Loop& loop, const LoopForest& forest, const DominatorTree& tree) {
  if (loop.height() > Loop::TallestOptimized) return false;
  if (mayNotGoOnForEver(loop)) return true;
  Evolution evolution(loop, forest, tree);
  return std::ranges::any_of(loop.exitingBlocks(), [&](const Block* exiting) {
    return tripCountAt(loop, exiting, evolution).has_value();
  });
}

bool allCyclesEnd(std::span<Block* const> blocks, const LoopForest& forest, const DominatorTree& tree) {
  for (const Block* block : blocks) {
    for (const Block* source : block->predecessors()) {
      const bool leadsBack = tree.isReachable(source) && tree.position(source) >= tree.position(block);
      // A cycle with two ways in is no loop, and nothing is known of it.
      if (leadsBack && !tree.dominates(block, source)) return false;
    }
    if (forest.isHeader(block) && !isSureToEnd(*forest.loopOf(block), forest, tree)) return false;
  }
  return true;
}

} // namespace miniopt
