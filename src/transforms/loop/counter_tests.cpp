// Decides the tests that a counter passes in every round, such as the bounds check here:
//
//   if (size != 0) for (i = size - 1; ; i--) { if (i >= size) panic(); ...; if (i == 0) break; }
//
// The gap between the two sides of the test changes evenly, so it is smallest in the first round or in the
// last. There it is a polynomial, of which the branches before the loop may show that it is not negative.
#include "transforms/loop/counter_tests.h"

#include "analysis/known_bits.h"
#include "analysis/trip_count.h"
#include "transforms/loop/conditions.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

using Reading = Evolution::Reading;

// Each proof reads the branches before the loop again.
constexpr unsigned MostTests = 16;

/// Reads the unknowns as unsigned where that leaves the lowest `width` bits of the result as they are.
Polynomial withUnsignedFactors(const Polynomial& polynomial, unsigned width) {
  return polynomial.substitute([&](Factor factor) {
    const bool isWideEnough = factor.kind == Factor::Kind::Signed && factor.value->type()->width() >= width;
    if (isWideEnough && !isNonNegative(factor.value)) factor.kind = Factor::Kind::Unsigned;
    return factor;
  });
}

class Prover {
public:
  Prover(const Loop& loop, FunctionContext& context)
      : loop_(loop), evolution_(loop, context.loops(), context.dominators()) {}

  std::optional<bool> decide(const Instruction* compare) {
    if (alwaysHolds(compare->predicate(), compare)) return true;
    if (alwaysHolds(inverse(compare->predicate()), compare)) return false;
    return std::nullopt;
  }

private:
  bool alwaysHolds(Predicate predicate, const Instruction* compare) {
    const Reading reading = isSigned(predicate) ? Reading::Signed : Reading::Unsigned;
    const unsigned largerSide = holdsFor(predicate, outcome::Greater) ? 0 : 1;
    const std::optional<Recurrence> larger =
        evolution_.recurrenceOf(compare->operand(largerSide), loop_, reading);
    if (!larger) return false;
    const std::optional<Recurrence> smaller = upperBoundOf(compare->operand(1 - largerSide), reading);
    if (!smaller) return false;
    const int64_t leastGap = holdsFor(predicate, outcome::Equal) ? 0 : 1;
    return isNeverNegative({larger->start - smaller->start - leastGap, larger->step - smaller->step});
  }

  std::optional<Recurrence> upperBoundOf(Value* value, Reading reading) {
    std::optional<Recurrence> path = evolution_.recurrenceOf(value, loop_, reading);
    if (path || reading == Reading::Signed) return path;
    path = evolution_.recurrenceOf(value, loop_);
    if (!path) return std::nullopt;
    // Wrapping can only make a number smaller, unless it is negative.
    path->start = withUnsignedFactors(path->start, value->type()->width());
    return isNeverNegative(*path) ? path : std::nullopt;
  }

  bool isNeverNegative(const Recurrence& path) {
    const std::optional<int64_t> step = path.step.constant();
    if (!step) return false;
    if (*step >= 0) return isNonNegativeAtEntry(path.start);
    const std::optional<Polynomial> last = boundOnBackEdges();
    return last && isNonNegativeAtEntry(path.at(*last));
  }

  std::optional<Polynomial> boundOnBackEdges() {
    if (!testsAtLatch(loop_)) return std::nullopt;
    const std::optional<TripCount> trips = tripCountAt(loop_, loop_.latch(), evolution_);
    if (!trips) return std::nullopt;
    if (trips.value().constant && *trips->constant <= INT64_MAX)
      return static_cast<int64_t>(*trips->constant);
    if (trips->stride != 1 || !trips->isStrict()) return std::nullopt;
    // The count is zero, or the distance cut down to its type. Neither is more than a distance that is not
    // negative.
    Polynomial distance = trips->distance();
    if (isSigned(trips->stays) && isNonNegativeAtEntry(distance)) return distance;
    const Polynomial asUnsigned = withUnsignedFactors(distance, trips->type->width());
    return isNonNegativeAtEntry(asUnsigned) ? std::optional(asUnsigned) : std::nullopt;
  }

  bool isNonNegativeAtEntry(const Polynomial& claim) {
    return evolution_.isNonNegativeIn(claim, loop_.header());
  }

  const Loop& loop_;
  Evolution evolution_;
};

/// The compare of two integers by their order that the block ends on, or null.
Instruction* orderTestOf(const Block* block) {
  const Instruction* branch = block->terminator();
  Instruction* compare = branch->is(Opcode::CondBr) ? branch->condition()->as(Opcode::ICmp) : nullptr;
  if (!compare || isEquality(compare->predicate())) return nullptr;
  return compare->operand(0)->type()->isInteger() ? compare : nullptr;
}

/// The phi of the header that `value` takes to the next round by adding one, or null.
const Instruction* counterSteppedBy(const Value* value, const Loop& loop) {
  const Instruction* sum = value->as(Opcode::Add);
  if (!sum || sum->operand(1) != makeInt(sum->type(), 1)) return nullptr;
  const Instruction* phi = sum->operand(0)->as(Opcode::Phi);
  return phi && phi->block() == loop.header() && phi->incomingValue(loop.latch()) == sum ? phi : nullptr;
}

} // namespace

void markCounterThatNeverWraps(const Loop& loop, FunctionContext& context) {
  if (!testsAtLatch(loop)) return;
  const Requirement stays = requirementToStay(loop.latch()->terminator(), loop);
  const Instruction* test = stays.condition->as(Opcode::ICmp);
  if (!test || !loop.isInvariant(test->operand(1))) return;
  const Type* type = test->operand(0)->type();
  if (!Evolution::tracks(type) || type->width() == Evolution::WidestTracked) return;
  const Instruction* phi = counterSteppedBy(test->operand(0), loop);
  const Integer* start = phi ? intValue(phi->incomingValue(loop.preheader())) : nullptr;
  // The first step is taken before the test, while the bound may still be poison.
  if (!start || start->isAllOnes() || *start == Integer::signedMax(type->width())) return;

  auto* step = test->operand(0)->as<Instruction>();
  Evolution evolution(loop, context.loops(), context.dominators());
  const auto mark = [&](Reading reading, Predicate below, Flags noWrap) {
    if (step->hasFlag(noWrap) || !isAnyOf(stays.predicate(), Predicate::Ne, below)) return;
    const Polynomial first = evolution.of(phi->incomingValue(loop.preheader()), reading);
    if (evolution.isNonNegativeIn(evolution.of(test->operand(1), reading) - first - 1, loop.header()))
      step->addFlags(context.vocabulary.allowed(Opcode::Add, noWrap));
  };
  mark(Reading::Unsigned, Predicate::Ult, flag::NoUnsignedWrap);
  mark(Reading::Signed, Predicate::Slt, flag::NoSignedWrap);
}

void decideCounterTests(const Loop& loop, FunctionContext& context) {
  Prover prover(loop, context);
  unsigned tests = 0;
  for (const Block* block : loop.blocks()) {
    // The blocks of inner loops come last, and have had their turn.
    if (!loop.containsDirectly(block)) break;
    Instruction* compare = block == loop.latch() ? nullptr : orderTestOf(block);
    if (!compare) continue;
    if (++tests > MostTests) {
      context.missed(compare, "only the first {} tests of this loop are compared with its counters",
                     MostTests);
      return;
    }
    const std::optional<bool> outcome = prover.decide(compare);
    if (!outcome) continue;
    context.done(compare, "{} is {} in every round", compare, *outcome ? "true" : "false");
    context.count("tests decided");
    block->terminator()->setOperand(0, makeBool(compare->context(), *outcome));
    eraseIfDead(compare);
  }
}

} // namespace miniopt
