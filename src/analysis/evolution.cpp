// A value is described from the descriptions of its operands. A phi in a loop's header first stands for
// itself; what its back edge adds to that is its step, and the sum of the steps so far is its description.
#include "analysis/evolution.h"

#include "analysis/address.h"
#include "analysis/known_bits.h"
#include "ir/context.h"

#include <algorithm>

namespace miniopt {
namespace {

using Reading = Evolution::Reading;

// The values that one question may look at. It also bounds the recursion.
constexpr int Budget = 96;
// A loop's guard is just above it, or above the few loops around it.
constexpr unsigned FarthestGuard = 24;
// A guard such as `a && b && c` is taken apart this far.
constexpr unsigned DeepestGuard = 2;
// The factor that a shift stands for must fit a coefficient, with room to spare.
constexpr unsigned ShiftLimit = Evolution::WidestTracked - 2;

Polynomial unknown(Value* value, Reading reading) {
  using enum Factor::Kind;
  if (value->type()->isPointer()) return Polynomial(Factor{value, Pointer});
  return Polynomial(Factor{value, reading == Reading::Unsigned ? Unsigned : Signed});
}

bool isPlainlyNonNegative(const Polynomial& polynomial) {
  if (polynomial.constantPart() < 0) return false;
  const auto isAdded = [](const Polynomial::Term& term) { return term.coefficient > 0; };
  return std::ranges::all_of(polynomial.terms(), isAdded) && polynomial.allFactors([](const Factor& factor) {
    return factor.kind != Factor::Kind::Signed || isNonNegative(factor.value);
  });
}

/// A shift into the sign bit is no product with a positive number.
bool isShiftAProduct(const Integer& amount) {
  return amount.low64() + 2 <= amount.width() && amount.low64() < ShiftLimit;
}

/// `a & b`, or `a ? b : false`.
bool isConjunction(const Instruction* test) {
  return test->is(Opcode::And) || (test->is(Opcode::Select) && isZero(test->operand(2)));
}

/// `a | b`, or `a ? true : b`.
bool isDisjunction(const Instruction* test) {
  return test->is(Opcode::Or) ||
         (test->is(Opcode::Select) && test->operand(1) == makeBool(test->context(), true));
}

/// No larger than the polynomial: a number that is added is read as signed.
Polynomial withSignedSummands(const Polynomial& polynomial) {
  Polynomial result = polynomial;
  for (const Polynomial::Term& term : polynomial.terms()) {
    const Factor& factor = term.factors()[0];
    if (term.degree != 1 || term.coefficient < 0 || factor.kind != Factor::Kind::Unsigned) continue;
    result = result + (Polynomial(Factor{factor.value}) - Polynomial(factor)) * term.coefficient;
  }
  return result;
}

/// Whether the bytes that an index moves are known. `outer` is what it goes into, or null for the first
/// index, which steps over whole objects of `type`.
bool hasKnownStride(const Type* outer, const Type* type) {
  if (!outer) return type->hasKnownSize();
  // The lanes of a vector may lie closer than their size says.
  return outer->hasKnownSize() && !outer->isVector();
}

bool isInBounds(const Value* address) {
  const auto* instruction = address->as<Instruction>();
  return instruction && instruction->hasFlag(flag::InBounds);
}

} // namespace

bool Evolution::isPlainAddress(const Type* pointer) {
  const DataLayout& layout = pointer->context().layout();
  const unsigned space = pointer->addressSpace();
  return layout.pointerBits(space) == layout.indexBits(space) && layout.pointerBits(space) <= WidestTracked &&
         !layout.isNonIntegral(space);
}

Polynomial Evolution::of(Value* value, Reading reading) {
  budget_ = Budget;
  return describe(value, reading);
}

Polynomial Evolution::describe(Value* value, Reading reading) {
  // Where both readings agree, one is used, so that equal values get equal polynomials.
  if (reading == Reading::Unsigned && (value->type()->isPointer() || isNonNegative(value)))
    reading = Reading::Signed;
  if (const Integer* constant = intValue(value)) {
    if (reading != Reading::Unsigned) return constant->signed64();
    return constant->activeBits() < WidestTracked ? Polynomial(static_cast<int64_t>(constant->low64()))
                                                  : unknown(value, reading);
  }
  --budget_;
  if (budget_ < 0) return unknown(value, reading);
  if (value->is(Opcode::Phi)) return describePhi(value->as<Instruction>(), reading);
  std::optional<Polynomial> result;
  if (value->type()->isPointer())
    result = describeAddress(value, reading);
  else if (auto* instruction = value->as<Instruction>())
    result = describeInteger(instruction, reading);
  return result && result.value().isValid() ? *result : unknown(value, reading);
}

std::optional<Polynomial> Evolution::describeInteger(Instruction* instruction, Reading reading) {
  const Opcode opcode = instruction->opcode();
  const bool resizes = isAnyOf(opcode, Opcode::ZExt, Opcode::SExt, Opcode::Trunc);
  if (!(isIntBinary(opcode) || resizes) || !tracks(instruction->operand(0)->type())) return std::nullopt;
  Value* left = instruction->operand(0);
  if (opcode == Opcode::ZExt)
    return describe(left, instruction->hasFlag(flag::NonNegative) ? Reading::Signed : Reading::Unsigned);
  if (opcode == Opcode::SExt)
    return reading == Reading::Unsigned ? std::nullopt : std::optional(describe(left, Reading::Signed));

  // An exact reading needs the promise that nothing wraps.
  const Flags needed = reading == Reading::Signed ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  if (reading != Reading::Wrapping && !instruction->hasFlag(needed | flag::Disjoint)) return std::nullopt;
  if (opcode == Opcode::Trunc) return describe(left, reading);
  return describeArithmetic(instruction, reading);
}

std::optional<Polynomial> Evolution::describeArithmetic(Instruction* instruction, Reading reading) {
  const Opcode opcode = instruction->opcode();
  Value* left = instruction->operand(0);
  if (const Integer* constant = intValue(instruction->operand(1))) {
    if (opcode == Opcode::Shl && isShiftAProduct(*constant))
      return describe(left, reading) * (int64_t{1} << constant->low64());
    if (opcode == Opcode::Xor && constant->isAllOnes()) return -1 - describe(left, reading);
  }
  // An `or disjoint` is a sum without carries.
  const bool isSum = opcode == Opcode::Add || instruction->hasFlag(flag::Disjoint);
  if (!isSum && !isAnyOf(opcode, Opcode::Sub, Opcode::Mul)) return std::nullopt;
  const Polynomial first = describe(left, reading);
  const Polynomial second = describe(instruction->operand(1), reading);
  if (isSum) return first + second;
  return opcode == Opcode::Mul ? first * second : first - second;
}

std::optional<Polynomial> Evolution::describeAddress(Value* address, Reading reading) {
  const Instruction* cast = address->as(Opcode::BitCast);
  if (cast && cast->operand(0)->type()->isPointer()) return describe(cast->operand(0), reading);
  const GepView gep(address);
  if (!gep) return std::nullopt;
  if (reading != Reading::Wrapping && !isInBounds(address)) return std::nullopt;

  const DataLayout& layout = address->context().layout();
  const unsigned bits = layout.indexBits(address->type()->addressSpace());
  Polynomial sum = describe(gep.operand(0), reading);
  const Type* type = gep.sourceType();
  for (size_t position = 1; position < gep.operandCount(); ++position) {
    Value* index = gep.operand(position);
    const Type* outer = position == 1 ? nullptr : type;
    if (outer) type = selectedType(outer, index);
    if (isZero(index)) continue;
    if (!hasKnownStride(outer, type) || !tracks(index->type()) || index->type()->width() > bits)
      return std::nullopt;
    if (outer && outer->isStruct()) {
      sum = sum + static_cast<int64_t>(outer->memberOffset(intValue(index)->low64()));
      continue;
    }
    // `getelementptr` widens a narrow index by its sign.
    const Reading indexReading = index->type()->width() < bits ? Reading::Signed : reading;
    sum = sum + describe(index, indexReading) * static_cast<int64_t>(type->allocSize());
  }
  return sum;
}

Polynomial Evolution::describePhi(Instruction* phi, Reading reading) {
  Polynomial itself = unknown(phi, reading);
  const Loop* loop = forest_.loopOf(phi->block());
  if (!scope_ || !scope_->contains(loop)) return itself;
  if (loop->header() != phi->block() || phi->operandCount() != 2) return itself;
  // While its step is being worked out, it stands for itself.
  const auto [entry, isNew] = phis_.try_emplace({phi, reading}, itself);
  if (!isNew) return entry->second;

  const unsigned back = loop->contains(phi->incomingBlock(0)) ? 0 : 1;
  const Polynomial next = describe(phi->operand(back), reading);
  std::optional<Recurrence> step = recurrenceOf(next - itself, *loop);
  if (!step) step = stepOfFollower(phi->operand(1 - back), recurrenceOf(next, *loop), reading);
  if (!step) return itself;
  // The step may itself grow evenly, as in `sum += i`.
  Polynomial result = describe(phi->operand(1 - back), reading) + step->start * Polynomial(roundOf(*loop)) +
                      step->step * Polynomial(Factor{loop->header(), Factor::Kind::Pairs});
  if (!result.isValid()) return itself;
  phis_[{phi, reading}] = result;
  return result;
}

/// For a phi that gets what another counter was in the round before. It counts too, if it starts one step
/// behind that one.
std::optional<Recurrence> Evolution::stepOfFollower(Value* start, const std::optional<Recurrence>& leader,
                                                    Reading reading) {
  if (!leader || leader.value().step.constant().value_or(0) == 0) return std::nullopt;
  if (!leader->start.equals(describe(start, reading) + leader->step)) return std::nullopt;
  return Recurrence{leader->step, 0};
}

bool Evolution::isInvariant(const Polynomial& polynomial, const Loop& loop) const {
  return polynomial.allFactors([&](const Factor& factor) {
    if (!factor.countsRounds()) return loop.isInvariant(factor.value);
    const Loop* counted = forest_.loopOf(factor.value->as<Block>());
    return counted != &loop && counted->contains(&loop);
  });
}

std::optional<Recurrence> Evolution::recurrenceOf(const Polynomial& polynomial, const Loop& loop) const {
  Recurrence result{polynomial.without(roundOf(loop)), polynomial.coefficientOf(roundOf(loop))};
  if (!isInvariant(result.start, loop) || !isInvariant(result.step, loop)) return std::nullopt;
  return result;
}

/// Whether `claim >= 0` follows from the condition being `holds`.
bool Evolution::followsFrom(const Polynomial& claim, Value* condition, bool holds, unsigned depth) {
  const auto* test = condition->as<Instruction>();
  if (!test || depth > DeepestGuard) return false;
  if (holds && isConjunction(test))
    return followsFrom(claim, test->operand(0), true, depth + 1) ||
           followsFrom(claim, test->operand(1), true, depth + 1);
  if (!holds && isDisjunction(test))
    return followsFrom(claim, test->operand(0), false, depth + 1) ||
           followsFrom(claim, test->operand(test->operandCount() - 1), false, depth + 1);
  return test->is(Opcode::ICmp) && followsFromCompare(claim, test, holds);
}

bool Evolution::followsFromCompare(const Polynomial& claim, const Instruction* compare, bool holds) {
  if (!tracks(compare->operand(0)->type())) return false;
  Predicate predicate = holds ? compare->predicate() : inverse(compare->predicate());
  if (predicate == Predicate::Ne && isZero(compare->operand(1))) predicate = Predicate::Ugt;
  if (isEquality(predicate)) return false;
  // A polynomial reads an address as unsigned.
  if (isSigned(predicate) && compare->operand(0)->type()->isPointer()) return false;
  const Reading reading = isSigned(predicate) ? Reading::Signed : Reading::Unsigned;
  const unsigned largerSide = holdsFor(predicate, outcome::Greater) ? 0 : 1;
  const Polynomial larger = of(compare->operand(largerSide), reading);
  const Polynomial smaller = of(compare->operand(1 - largerSide), reading);
  const int64_t leastGap = holdsFor(predicate, outcome::Equal) ? 0 : 1;
  // The comparison says that this is not negative, so neither is anything that is at least as large.
  const Polynomial slack = larger - smaller - leastGap;
  if (isPlainlyNonNegative(claim - slack)) return true;
  return reading == Reading::Signed && isPlainlyNonNegative(withSignedSummands(claim) - slack);
}

bool Evolution::isNonNegativeIn(const Polynomial& polynomial, const Block* block) {
  if (isPlainlyNonNegative(polynomial)) return true;
  for (unsigned distance = 0; distance < FarthestGuard && block; ++distance, block = tree_.parent(block)) {
    const Instruction* branch = block->onlyUser();
    if (branch && branch->is(Opcode::CondBr) &&
        followsFrom(polynomial, branch->condition(), branch->successor(0) == block, 0))
      return true;
  }
  return false;
}

} // namespace miniopt
