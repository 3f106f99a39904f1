// Counts the rounds of a loop such as `for (i = 0; i < n; i += step)`, for the case that the step is 1.
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <array>

namespace miniopt {
namespace {

using Reading = Evolution::Reading;

/// A step that an outer loop changes, as in a sieve or a Fourier transform, is seldom 1.
bool isSameInWholeNest(const Value* step, const Loop& loop) {
  const Loop* outermost = &loop;
  while (outermost->parent()) outermost = outermost->parent();
  return outermost->isInvariant(step);
}

/// For a loop that goes on while `moving stays fixed`.
std::optional<VectorPlan> countUntil(const Loop& loop, Value* moving, Predicate stays, Value* fixed,
                                     Evolution& evolution) {
  const bool rises = holdsFor(stays, outcome::Less);
  const bool isOrder = rises != holdsFor(stays, outcome::Greater);
  if (!isOrder || !moving->type()->isInteger() || !loop.isInvariant(fixed)) return std::nullopt;
  // In steps of 1, a counter cannot wrap before it has reached the bound, but it may when it goes beyond.
  const Reading exact = isSigned(stays) ? Reading::Signed : Reading::Unsigned;
  const std::optional<Recurrence> counter =
      evolution.recurrenceOf(moving, loop, holdsFor(stays, outcome::Equal) ? exact : Reading::Wrapping);
  if (!counter) return std::nullopt;
  const Polynomial::Term term = counter.value().step.leadingTerm();
  if (term.degree != 1) return std::nullopt;
  const Factor step = term.factors()[0];
  if (!counter->step.equals(Polynomial(step) * (rises ? 1 : -1))) return std::nullopt;
  if (!isSameInWholeNest(step.value, loop)) return std::nullopt;

  const TripCount trips{.first = counter->start,
                        .bound = evolution.of(fixed),
                        .stays = stays,
                        .rises = rises,
                        .stride = 1,
                        .type = moving->type(),
                        .needsGuard = true,
                        .constant = std::nullopt};
  if (!trips.distance().isValid()) return std::nullopt;
  return VectorPlan{.loop = &loop, .trips = trips, .assumedStrides = {{step.value, 1}}};
}

} // namespace

std::optional<VectorPlan> startPlanWithUnitStep(const Loop& loop, Evolution& evolution) {
  if (!std::ranges::equal(loop.exitingBlocks(), std::array{loop.latch()})) return std::nullopt;
  const Instruction* branch = loop.latch()->terminator();
  const Instruction* test = branch->condition()->as(Opcode::ICmp);
  if (!test) return std::nullopt;
  const Predicate stays =
      loop.contains(branch->successor(0)) ? test->predicate() : inverse(test->predicate());
  if (loop.isInvariant(test->operand(0)))
    return countUntil(loop, test->operand(1), swapped(stays), test->operand(0), evolution);
  return countUntil(loop, test->operand(0), stays, test->operand(1), evolution);
}

} // namespace miniopt
