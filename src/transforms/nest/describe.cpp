// Scalar evolution gives polynomials that are right in the low bits. On the premise that such a polynomial is
// small, it is right as a whole number. On the premise that it is not negative, it makes no difference
// whether the program reads it as signed.
#include "transforms/nest/describe.h"

#include "analysis/definedness.h"
#include "ir/context.h"
#include "ir/restrictions.h"
#include "support/check.h"

namespace miniopt::nest {
namespace {

// With these two, a counter has room for a tile's worth of steps beyond its bound.
constexpr unsigned NarrowestCounter = 32;
constexpr int64_t LargestStep = 1024;

/// The premises will read it before the nest, whether or not the original did.
bool canTest(const Value* value, const Nest& nest) {
  return !nest.holds(value) && mayBeRerouted(value) &&
         (nest.context.vocabulary.allows(Opcode::Freeze) || isNeverUndefOrPoison(value));
}

bool assumeNeverNegative(const Polynomial& polynomial, const Counter* innermost, Premises& premises) {
  const std::optional<Extent> extent = premises.extentOf(polynomial, innermost);
  return extent && premises.assumeNonNegative(extent.value().lowest);
}

bool assumeAlwaysSmall(const Polynomial& polynomial, const Counter* innermost, unsigned bits,
                       Premises& premises) {
  const std::optional<Extent> extent = premises.extentOf(polynomial, innermost);
  return extent && premises.assumeSmall(*extent, bits);
}

/// The phi of the loop's header that this is, or widens. Null unless it could be a counter.
Instruction* counterIn(Value* compared, const Loop& loop) {
  const bool isWidened = compared->is(Opcode::ZExt) || compared->is(Opcode::SExt);
  Instruction* phi = (isWidened ? compared->as<Instruction>()->operand(0) : compared)->as(Opcode::Phi);
  if (!phi || phi->block() != loop.header()) return nullptr;
  return phi->type()->isInteger() && phi->type()->width() >= NarrowestCounter ? phi : nullptr;
}

/// Sets the counter's end, for a loop that goes on while `phi stays bound`.
bool takeBound(Counter& counter, Predicate stays, const Polynomial& bound, Premises& premises) {
  const bool movesTowardsBound = holdsFor(stays, counter.step > 0 ? outcome::Less : outcome::Greater);
  if (!movesTowardsBound) return false;
  counter.end = holdsFor(stays, outcome::Equal) ? bound + counter.direction() : bound;
  if (stays != Predicate::Ne) return true;
  const bool meetsBound = counter.step == counter.direction();
  return meetsBound && assumeNeverNegative(counter.distance(), counter.outer, premises);
}

bool assumeLimitsAreSmall(const Counter& counter, Premises& premises) {
  const unsigned bits = counter.phi->type()->width();
  return assumeAlwaysSmall(counter.first, counter.outer, bits, premises) &&
         assumeAlwaysSmall(counter.end, counter.outer, bits, premises);
}

/// Not even the value that ends the loop is below zero.
bool assumeSignIsClear(const Counter& counter, Premises& premises) {
  if (!assumeNeverNegative(counter.first, counter.outer, premises)) return false;
  return counter.step > 0 || assumeNeverNegative(counter.lowest() + counter.step, counter.outer, premises);
}

} // namespace

/// Nothing unless each factor is a counter or a parameter.
std::optional<Polynomial> Describer::inSignedNumbers(const Polynomial& polynomial, const Counter* innermost,
                                                     Premises& premises) const {
  const auto isKnown = [&](const Factor& factor) {
    MINIOPT_CHECK(factor.kind != Factor::Kind::Pointer);
    if (!canTest(factor.value, nest_) && !isCounter(factor.value, innermost)) return false;
    return factor.kind == Factor::Kind::Signed ||
           assumeNeverNegative(Polynomial(Factor{factor.value}), innermost, premises);
  };
  if (!polynomial.allFactors(isKnown)) return std::nullopt;
  return polynomial.substitute([](Factor factor) { return Factor{factor.value}; });
}

/// For a test that has the counter, perhaps widened, as this operand.
std::optional<Counter> Describer::readTest(const Loop& loop, unsigned side, const Counter* outer,
                                           Premises& premises) {
  const Instruction* branch = loop.header()->terminator();
  const Instruction* test = branch->is(Opcode::CondBr) ? branch->condition()->as(Opcode::ICmp) : nullptr;
  if (!test || !Evolution::tracks(test->operand(0)->type())) return std::nullopt;
  Value* compared = test->operand(side);
  Instruction* phi = counterIn(compared, loop);
  if (!phi) return std::nullopt;

  const Polynomial next = evolution_.of(phi->incomingValue(loop.latch()));
  const int64_t step = (next - Polynomial(Factor{phi})).constant().value_or(0);
  if (step == 0 || step < -LargestStep || step > LargestStep) return std::nullopt;
  const auto describe = [&](Value* value) { return inSignedNumbers(evolution_.of(value), outer, premises); };
  const std::optional<Polynomial> first = describe(phi->incomingValue(loop.preheader()));
  const std::optional<Polynomial> bound = describe(test->operand(1 - side));
  if (!first || !bound) return std::nullopt;

  Predicate stays = loop.contains(branch->successor(0)) ? test->predicate() : inverse(test->predicate());
  if (side == 1) stays = swapped(stays);
  Counter counter{phi, *first, 0, step, outer};
  if (!takeBound(counter, stays, *bound, premises)) return std::nullopt;
  if (!assumeLimitsAreSmall(counter, premises)) return std::nullopt;
  if (isUnsignedOrder(stays) && !assumeNeverNegative(*bound, outer, premises)) return std::nullopt;
  const bool isReadAsUnsigned = isUnsignedOrder(stays) || compared->is(Opcode::ZExt);
  if (isReadAsUnsigned && !assumeSignIsClear(counter, premises)) return std::nullopt;
  return counter;
}

const Counter* Describer::counterOf(const Loop& loop, const Counter* outer) {
  for (const unsigned side : {0U, 1U}) {
    Premises premises = nest_.premises;
    const std::optional<Counter> counter = readTest(loop, side, outer, premises);
    if (!counter) continue;
    nest_.premises = std::move(premises);
    return &nest_.counters.emplace_back(*counter);
  }
  return nullptr;
}

bool Describer::findOffset(NestAccess& access, Premises& premises) {
  Value* pointer = access.instruction->address();
  if (!access.instruction->accessType()->hasKnownSize() || access.size() == 0) return false;
  const Polynomial address = evolution_.of(pointer);
  // The pointer that an address adds to is its first term.
  const Factor array = address.terms()[0].factors()[0];
  MINIOPT_CHECK(array.kind == Factor::Kind::Pointer);
  if (!canTest(array.value, nest_)) return false;
  const std::optional<Polynomial> offset =
      inSignedNumbers(address - Polynomial(array), access.counter, premises);
  if (!offset) return false;
  const std::optional<Extent> extent = premises.extentOf(offset.value(), access.counter);
  if (!extent) return false;

  // So that the distance between two accesses fits too.
  const DataLayout& layout = pointer->context().layout();
  const unsigned indexBits = layout.leastIndexBits(pointer->type()->addressSpace());
  const unsigned bits = std::min(indexBits, Premises::TestedBits) - 1;
  if (!premises.assumeSmall({extent.value().lowest, extent->highest + access.size()}, bits)) return false;
  access.array = array.value;
  access.offset = *offset;
  access.extent = *extent;
  return true;
}

const NestAccess* Describer::accessOf(Instruction* instruction, const Counter& counter) {
  NestAccess& access =
      nest_.accesses.emplace_back(NestAccess{instruction, instruction->is(Opcode::Store), &counter});
  Premises premises = nest_.premises;
  if (findOffset(access, premises)) nest_.premises = std::move(premises);
  return &access;
}

} // namespace miniopt::nest
